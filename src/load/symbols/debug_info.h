/* Source lines and functions from DWARF. */
#pragma once

#include "base/vector.h"

#include <elfutils/libdw.h>

struct unit_range {
    Dwarf_Addr begin, end;
    Dwarf_Die unit;
};

struct debug_info {
    Dwarf_Addr bias;
    VECTOR(struct unit_range) ranges;
};

/* Strings belong to libdw, and are NULL where nothing is known. */
struct debug_place {
    const char *directory, *file;
    const char *function; /* as the linker knows it */
    int line;
    bool in_library; /* no frame there has a line outside a library's headers */
};

/* `dwarf` may be NULL. */
void debug_info_open(struct debug_info *info, Dwarf *dwarf, Dwarf_Addr bias);
void debug_info_close(struct debug_info *info);

/* At a function's entry, gives the line that the function starts on: for an outlined one, that of
 * its pragma, and for a library's wrapper, that of the user's function object. Elsewhere, gives the
 * innermost line that is not in a library's header. */
struct debug_place debug_info_look_up(struct debug_info *info, Dwarf_Addr address, bool is_entry);

typedef VECTOR(struct debug_place) debug_place_vector;

/* The calls, outermost first, through which that line was inlined, without those in a library's
 * headers. Each has a file. The caller frees the vector. */
debug_place_vector debug_info_inlining_callers(struct debug_info *info, Dwarf_Addr address);

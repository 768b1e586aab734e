/* Looks addresses up in one ELF file and its debug information. Never uses the network. */
#pragma once

#include "base/arena.h"
#include "format/record.h"

struct binary;

/* Strings are empty, and the line is 0, where nothing is known. */
struct source_place {
    const char *file, *function;
    uint32_t line;
    uint32_t traits; /* CODE_OF_LIBRARY or CODE_OF_RUNTIME, if its source or its name shows that */
};

/* NULL if the file cannot be read, or no longer has that build id. */
struct binary *binary_open(const char *path, const char *build_id);
/* Accepts NULL. */
void binary_close(struct binary *binary);

/* `site` is a RECORD_SITE with an address. The result's strings are kept in `texts`. */
struct source_place binary_look_up(struct binary *binary, const struct record *site,
                                   struct arena *texts);

/* For a site that is a return address: the application's functions that its code was inlined into,
 * as a calling context. */
const char *binary_inlined_in(struct binary *binary, const struct record *site,
                              struct arena *texts);

#include "adapt/threads/callers.h"

#include "base/numbers.h"

#include <dlfcn.h>
#include <link.h>

_Atomic uint64_t known_code_pages[KNOWN_CODE_PAGES];

/* Python wheels rename their copies, as in libgomp-a34b3233.so.1. */
static bool is_library(const char *file_name, const char *stem)
{
    size_t length = strlen(stem);
    return strncmp(file_name, stem, length) == 0 && file_name[length] &&
           strchr(".-_", file_name[length]);
}

static enum code_owner owner_of_file(const char *file_name)
{
    static const char *const runtimes[] = {
        "libgomp",     "libomp",      "libomp5",     "libiomp5", "libtbb",    "libtbb12",
        "libtbbbind",  "libirml",     "libtcm",      "libgcc_s", "libunwind", "libtbbmalloc",
        "libjemalloc", "libtcmalloc", "libmimalloc", "libasan",  "libtsan",   "liblsan",
    };
    for (size_t i = 0; i < COUNT_OF(runtimes); i++)
        if (is_library(file_name, runtimes[i]))
            return OWNER_RUNTIME;
    return is_library(file_name, "libstdc++") || is_library(file_name, "libc++") ? OWNER_CXX_LIBRARY
                                                                                 : OWNER_PROGRAM;
}

enum code_owner code_owner_look_up(const void *address)
{
    struct dl_find_object found;
    enum code_owner owner = _dl_find_object((void *)address, &found) == 0
                                ? owner_of_file(basename(found.dlfo_link_map->l_name))
                                : OWNER_UNKNOWN;
    atomic_store_explicit(code_page_entry(address), code_page_tag(address) + owner,
                          memory_order_relaxed);
    return owner;
}

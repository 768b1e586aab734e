/* Which ELF file a code address belongs to. The answer comes from /proc, because the dynamic
 * loader's own calls take locks that the program may hold, or may have held when it forked. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

struct module {
    uintptr_t begin, end; /* the mapping that held the address */
    uintptr_t bias;       /* what loading added to the file's addresses */
    uint32_t generation;
    char build_id[129]; /* hexadecimal; empty if the file has none */
    char path[PATH_MAX];
    char scratch[2 * PATH_MAX];
};

/* Returns false for an address that no ELF file backs. */
__attribute__((visibility("default"))) bool spr_module_find(struct module *module,
                                                            uintptr_t address);

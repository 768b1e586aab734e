#include "adapt/threads/callers.h"

#include "base/numbers.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <sys/mman.h>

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
        "libgomp",     "libomp",      "libomp5",     "libiomp5", "libtbb",      "libtbb12",
        "libtbbbind",  "libirml",     "libtcm",      "libgcc_s", "libunwind",   "libtbbmalloc",
        "libjemalloc", "libtcmalloc", "libmimalloc", "libasan",  "libtsan",     "liblsan",
        "libjvm",      "libjli",      "libmpi",      "libmpich", "libopen-pal", "libopen-rte",
        "libpmix",     "libucs",      "libucp",      "libuct",   "libucm",      "libfabric",
        "mca",
    };
    for (size_t i = 0; i < COUNT_OF(runtimes); i++)
        if (is_library(file_name, runtimes[i]))
            return OWNER_RUNTIME;
    return is_library(file_name, "libstdc++") || is_library(file_name, "libc++") ? OWNER_CXX_LIBRARY
                                                                                 : OWNER_PROGRAM;
}

#if __GLIBC_PREREQ(2, 35)
static enum code_owner owner_at(const void *address)
{
    struct dl_find_object found;
    return _dl_find_object((void *)address, &found) == 0
               ? owner_of_file(basename(found.dlfo_link_map->l_name))
               : OWNER_UNKNOWN;
}
#else
/* An older loader answers only under a lock, so /proc is asked, once for each mapping. */
static struct known_mapping {
    uintptr_t begin;
    _Atomic uintptr_t end; /* 0 until the rest is set */
    uint32_t generation;
    enum code_owner owner;
} known_mappings[1024];
static _Atomic size_t known_mapping_count;

static enum code_owner learn_owner(uintptr_t address, uint32_t generation)
{
    struct module *module =
        mmap(NULL, sizeof *module, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (module == MAP_FAILED)
        return OWNER_UNKNOWN;
    enum code_owner owner =
        spr_module_find(module, address) ? owner_of_file(basename(module->path)) : OWNER_UNKNOWN;
    size_t slot = owner == OWNER_UNKNOWN ? SIZE_MAX : known_mapping_count++;
    if (slot < COUNT_OF(known_mappings)) {
        known_mappings[slot].begin = module->begin;
        known_mappings[slot].generation = generation;
        known_mappings[slot].owner = owner;
        known_mappings[slot].end = module->end;
    }
    munmap(module, sizeof *module);
    return owner;
}

static enum code_owner owner_at(const void *address)
{
    uint32_t generation = spr_sites.generation;
    for (size_t i = 0; i < known_mapping_count && i < COUNT_OF(known_mappings); i++) {
        const struct known_mapping *known = &known_mappings[i];
        if ((uintptr_t)address < known->end && (uintptr_t)address >= known->begin &&
            known->generation == generation)
            return known->owner;
    }
    int saved_errno = errno;
    enum code_owner owner = learn_owner((uintptr_t)address, generation);
    errno = saved_errno;
    return owner;
}
#endif

enum code_owner code_owner_look_up(const void *address)
{
    enum code_owner owner = owner_at(address);
    atomic_store_explicit(code_page_entry(address), code_page_tag(address) + owner,
                          memory_order_relaxed);
    return owner;
}

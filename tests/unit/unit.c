#include "unit.h"

#include "base/hash.h"

#include <ftw.h>
#include <stdio.h>

uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    *seed += HASH_GOLDEN;
    return (uint32_t)(hash_combine(1, *seed) % limit);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int remove_tree(const char *path)
{
    return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

#include "unit.h"

#include "base/hash.h"

uint32_t random_below(uint64_t *seed, uint32_t limit)
{
    *seed += HASH_GOLDEN;
    return (uint32_t)(hash_combine(1, *seed) % limit);
}

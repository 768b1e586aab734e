/* Counts by key. Two ranks that count the same things in the same order agree on their numbers. */
#pragma once

#include "adapt/mpi/table.h"

struct count {
    uint64_t key, value;
};

extern __attribute__((visibility("hidden"))) struct table counts;
extern __attribute__((visibility("hidden"))) uint64_t unknown_count;

/* Starts at 0, and lasts until the next call. Never NULL. */
SPR_INLINE uint64_t *count_of(uint64_t key)
{
    struct count *count = table_add(&counts, key | 1);
    return count ? &count->value : &unknown_count;
}

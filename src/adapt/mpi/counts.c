#include "adapt/mpi/counts.h"

#include "adapt/mpi/table.h"

struct count {
    uint64_t key, value;
};

uint64_t *count_of(uint64_t key)
{
    static struct table counts = {.entry_bytes = sizeof(struct count)};
    /* Far from any true count, so that what is numbered with it matches nothing. */
    static uint64_t unknown = UINT64_C(1) << 62;
    struct count *count = table_add(&counts, key | 1);
    return count ? &count->value : &unknown;
}

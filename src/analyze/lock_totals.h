/* How long each lock was held, over the whole run. */
#pragma once

#include "analyze/divisions.h"

struct lock_total {
    int64_t held_ns, waited_ns;
    uint64_t count;
    site_id site;   /* where it was held longest */
    bool is_shared; /* more cores could contend for it */
};

struct lock_totals {
    VECTOR(struct lock_total) locks; /* lock 0 gathers the uses that name no single lock */
    VECTOR(uint32_t) lock_by_use;    /* for each of graph->locks */
    uint32_t hottest;                /* the shared one that was held longest, or 0 */
};

struct lock_totals lock_totals_of(const struct graph *graph, const division_vector *divisions);
void lock_totals_free(struct lock_totals *totals);

static inline int64_t hottest_hold_ns(const struct lock_totals *totals)
{
    return totals->hottest ? totals->locks.items[totals->hottest].held_ns : 0;
}

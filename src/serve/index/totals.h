/* Counts and times by key. */
#pragma once

#include "serve/index/intervals.h"

struct totals {
    key_total_vector by_key;
    id_vector keys; /* those that have a count */
};

struct totals totals_start(size_t key_count);
void totals_clear(struct totals *totals);
void totals_free(struct totals *totals);

static inline void totals_add(struct totals *totals, struct key_total more)
{
    struct key_total *total = &totals->by_key.items[more.key];
    if (!total->count) {
        total->key = more.key;
        vector_push(&totals->keys, more.key);
    }
    total->count += more.count;
    total->total_ns = saturating_add(total->total_ns, more.total_ns);
}

void totals_add_places(struct totals *totals, const struct interval_index *index,
                       struct places places);
/* Intervals are cut to the period. */
void totals_add_period(struct totals *totals, const struct interval_index *index, uint32_t row,
                       struct period period);

/* Puts the keys with the most time first, and keeps at most that many. Clears the others. */
void totals_keep_largest(struct totals *totals, size_t most);

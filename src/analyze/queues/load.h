/* How full a pool and its queue were, over time. */
#pragma once

#include "analyze/queues/visits.h"

struct pool_load {
    int64_t period_ns;    /* from the first task's arrival to the last one's end */
    int64_t saturated_ns; /* with every worker busy and a task waiting */
    double busy_ns;       /* summed over the workers */
    double queued_ns;     /* summed over the tasks */
    double queued_while_saturated_ns;
    /* The most at one time. */
    uint32_t workers, most_busy;
    uint64_t most_queued, most_in_hand; /* in hand is queued or begun, and not ended */
};

/* The pool must have had a visit. Sorts its times. */
struct pool_load pool_load_of(struct pool_log *pool);

/* The fewest workers, between those two, with which the same arrivals and running times would have
 * queued for no more than `allowed_ns` in all, taken in turn. Sorts the visits. */
uint64_t workers_needed(visit_vector *visits, uint64_t fewest, uint64_t most, double allowed_ns);

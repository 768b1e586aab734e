/* The critical path, as steps through the source. */
#pragma once

#include "analyze/stretch_totals.h"
#include "analyze/workload.h"

/* Strands of one stretch that follow each other, or that recur in a short cycle. */
struct path_step {
    stretch_id stretch;
    uint32_t cycle; /* steps that take turns share a number from 1; others have 0 */
    uint64_t count;
    int64_t cost;
    bool splits; /* more threads would share most of it */
};

struct critical_path {
    int64_t span;
    uint64_t strands;
    VECTOR(struct path_step) steps; /* in order, without those that cost nothing */
    stretch_totals totals;
};

struct critical_path critical_path_of(const struct workload *workload);
void critical_path_free(struct critical_path *path);

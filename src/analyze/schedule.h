/* A greedy scheduler, simulated. No core idles while a strand is ready. A task keeps its core from
 * one strand to the next, and a free core takes the oldest ready task. */
#pragma once

#include "analyze/workload.h"

/* Strands that are imagined to be parallel inside. */
struct parallelised {
    const uint8_t *chosen; /* non-zero for each of them */
    double factor;
};

/* What is left of a strand's cost when that many cores share it. */
int64_t parallelised_cost(const struct workload *workload, int64_t cost, double parts);

/* The graph's edges, forwards. Any number of simulations may share it. */
struct schedule_plan {
    const struct workload *workload;
    VECTOR(uint32_t) first_successor; /* of each strand, and of one past the last */
    strand_vector successors;
    VECTOR(uint32_t) first_lock_use; /* of strands with TRAIT_LOCKS */
};

struct schedule_plan schedule_plan_of(const struct workload *workload);
void schedule_plan_free(struct schedule_plan *plan);

/* From the first strand's start to the last one's end. `change` may be NULL. */
int64_t schedule_length(const struct schedule_plan *plan, uint32_t cores,
                        const struct parallelised *change);

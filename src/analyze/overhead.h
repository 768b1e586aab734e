/* What the runtime's creating and scheduling cost, by site. Spinning with nothing to do is not
 * part of it. */
#pragma once

#include "analyze/workload.h"

struct site_overhead {
    site_id site;    /* 0 has the runtime's own start and end */
    uint64_t starts; /* its tasks, team members or loop pieces that ran */
    int64_t scheduling_ns;
    int64_t work; /* of their own strands */
};

struct overhead {
    int64_t scheduling_ns;
    uint64_t starts;
    VECTOR(struct site_overhead) sites; /* the costliest first */
};

struct overhead overhead_of(const struct workload *workload);
void overhead_free(struct overhead *overhead);

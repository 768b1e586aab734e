/* When tasks are so large that cores stand idle while they run. */
#pragma once

#include "analyze/core_time.h"

/* Of all the tasks of one site or class. */
struct task_load {
    uint64_t count;
    int64_t largest_ns, scheduling_ns, idle_ns;
};

/* The greatest size to aim for, or 0 if the tasks are not too coarse for those cores. */
int64_t coarse_aim_ns(const struct trace *trace, uint32_t cores, struct task_load load);

/* For each site, its share of the cores that had nothing to run. The caller frees that. */
int64_t *idle_ns_by_site(const struct workload *workload, const struct core_time *time);

struct coarse_site {
    site_id site;
    struct task_load load;
    int64_t aim_ns;
};

typedef VECTOR(struct coarse_site) coarse_site_vector;

/* The sites whose explicit tasks or loop pieces are too coarse, from the graph alone. The caller
 * frees the vector. */
coarse_site_vector coarse_sites_of(const struct workload *workload, const struct overhead *overhead,
                                   const struct core_time *time);

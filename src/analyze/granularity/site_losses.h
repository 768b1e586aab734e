/* What each site's tasks cost the run besides their work. The graph says so where there is one, and
 * otherwise it is estimated from the outermost slices. */
#pragma once

#include "analyze/workload.h"

struct site_loss {
    int64_t scheduling_ns;
    int64_t idle_ns; /* its share of the cores that had nothing to run while its tasks ran */
};

struct site_losses {
    struct site_loss *by_site; /* the caller's to free */
    uint32_t cores;
    bool is_estimated;
};

/* The workload's costs must be times, and its trace must have slices. */
struct site_losses site_losses_of(const struct workload *workload);

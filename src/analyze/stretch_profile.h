/* Work and share of the critical path for each stretch of source code. Like the parallelism
 * profile, it is folded as the graph is built, in memory that follows the live tasks. */
#pragma once

#include "model/graph.h"

struct stretch_cost {
    struct stretch stretch;
    uint64_t strands;
    int64_t work, critical;
};

struct stretch_profile {
    int64_t work, span;
    VECTOR(struct stretch_cost) stretches;
};

/* Give the sink to a loader, and then finish it, which frees it. */
struct graph_sink *stretch_profile_start(void);
struct stretch_profile stretch_profile_finish(struct graph_sink *sink);
void stretch_profile_free(struct stretch_profile *profile);

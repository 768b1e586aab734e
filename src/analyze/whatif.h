/* What parallelising some code would give. Its work stays the same, and its part of any path is
 * divided by a factor, though not below the cost of a task. */
#pragma once

#include "analyze/selection.h"

enum {
    WHATIF_DEFAULT_FACTOR = 128,
    WHATIF_DEFAULT_TARGET = 128,
    WHATIF_MOST_REGIONS = 20,
};

struct whatif_options {
    double factor;
    double target;       /* the parallelism at which a search stops */
    size_t most_regions; /* that a search finds; 0 for WHATIF_MOST_REGIONS */
    uint32_t cores;      /* to predict speed-ups for; 0 leaves those and `alone` out */
};

struct outcome {
    int64_t span;
    double parallelism;
    int64_t firm_span; /* without the strands that more threads would split */
    double speedup;
};

struct whatif_region {
    stretch_id stretch; /* of several, the one with the most work */
    int64_t work;
    int64_t critical;     /* its part of the critical path, once those before it are parallel */
    uint64_t steps;       /* the strands of that part */
    struct outcome alone; /* with this region only */
    struct outcome after; /* with this one and those before it */
};

enum whatif_ending {
    WHATIF_GIVEN,         /* there was no search */
    WHATIF_REACHED,       /* the target */
    WHATIF_NEEDS_THREADS, /* it would be reached if the loops had more threads */
    WHATIF_TOO_FINE,      /* what is left would not pay for a task, or is parallel already */
    WHATIF_TOO_MANY,      /* regions */
};

struct whatif {
    struct whatif_options options;
    struct outcome before, after;
    VECTOR(struct whatif_region) regions;
    enum whatif_ending ending;
    cost_vector costs; /* each strand's part of a path after it all, for graph_feed() */
};

/* Takes the code that holds the most of the critical path in total, again and again. */
struct whatif whatif_search(const struct workload *workload, struct whatif_options options);
/* One region for each selection. */
struct whatif whatif_given(const struct workload *workload, const struct selection *selections,
                           size_t count, struct whatif_options options);
void whatif_free(struct whatif *whatif);

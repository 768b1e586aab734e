/* Random task graphs of no particular shape, handed on as a loader would. */
#pragma once

#include "model/graph.h"

enum {
    TANGLE_SITES = 6
};

enum tangle_feature {
    TANGLE_DELAYS = 1, /* blocked time and scheduling cost */
    TANGLE_LOCKS = 2,
    TANGLE_DIVISIONS = 4,
};

/* One seed always gives the same graph. */
void tangle_feed(uint64_t seed, unsigned features, struct graph_sink *sink);
struct graph tangle_graph(uint64_t seed, unsigned features);

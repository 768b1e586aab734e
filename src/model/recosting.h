/* Hands a graph on with other costs, knowing each strand by keys that hold in every run. */
#pragma once

#include "model/graph_sink.h"
#include "model/trace.h"

struct strand_keys {
    uint64_t stretch;
    /* Its way from the root of the task tree. Strands that the scheduler may swap share one: those
     * of a team's members, and a loop's pieces. */
    uint64_t place;
};

/* Returns the cost to hand on. */
typedef int64_t recost_function(void *context, struct strand_keys keys, int64_t cost);

/* `trace` is the one being loaded. `next` may be NULL. */
struct graph_sink *recosting_start(const struct trace *trace, recost_function *recost,
                                   void *context, struct graph_sink *next);
void recosting_free(struct graph_sink *sink);

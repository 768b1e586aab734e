/* The index of a trace's graph: when threads worked, the critical path, and the edges. Without a
 * graph, only `running` is filled in. */
#pragma once

#include "model/flows.h"
#include "serve/index/census.h"
#include "serve/index/timeline.h"

/* A list of flows for each slice. Both hold a flow's index plus one, or 0. */
struct flow_lists {
    id_vector first, next;
};

struct links {
    /* On each thread's first row, and keyed by stretch. */
    struct interval_index strands, critical;
    strand_vector path;
    VECTOR(int64_t) critical_by_slice;
    id_vector longest_by_stretch; /* a strand plus one, or 0 */

    flow_vector flows;
    struct flow_lists into, out_of;
    id_vector messages; /* the flows between processes, by the time at which they end */

    struct census running, ready;
};

struct links links_of(const struct trace *trace, const struct graph *graph,
                      const struct timeline *timeline);
/* Points them at the graph that they were made from, or at a copy of that. */
void links_attach(struct links *links, const struct graph *graph);
archive_function links_archive;

/* The place of one of the critical path's strands on it. */
static inline uint32_t links_step_of(const struct links *links, strand_id strand)
{
    return (uint32_t)BISECT(0, links->path.count, step, links->path.items[step] < strand);
}

/* The graph's edges as a timeline draws them: arrows from one slice to another. */
#pragma once

#include "model/graph.h"

struct flow {
    slice_id from, to;
    int64_t from_ns, to_ns; /* the last nanosecond of one strand, and the first of the other */
};

typedef VECTOR(struct flow) flow_vector;

/* One flow for each edge between two tasks, or between two stays of one. Where several strands wait
 * for the same several others, as at a barrier, only the first has a flow from each of them, and
 * the rest have one from the last to arrive. The caller frees the vector. */
flow_vector flows_of(const struct graph *graph);

/* Gives the flows their slices' new ids, and removes those with an end that becomes NO_ID. */
void renumber_flows(flow_vector *flows, const slice_id *new_ids);

/* The task graph that flows imply.
 *
 * A slice is a task of its own if nothing encloses it, or if a flow leads to it; any other is a
 * call within its parent's task. A task's strands are its self time, cut where flows meet it. Two
 * tasks on one thread have no edge between them, since their order may be an accident. */
#pragma once

#include "load/import/chrome/flow_ends.h"

/* The ends are linked. */
void feed_flow_graph(const struct trace *trace, const flow_end_vector *ends,
                     struct graph_sink *sink);

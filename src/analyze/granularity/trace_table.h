/* A trace in the form of tgp's files. */
#pragma once

#include "model/graph.h"
#include "model/task_table.h"
#include "model/trace.h"

/* One row for each finished execution. The graph is needed only if the trace has a metric. */
void task_table_from_trace(struct task_table *table, const struct trace *trace,
                           const struct graph *graph);

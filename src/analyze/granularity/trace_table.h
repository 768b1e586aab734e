/* A trace as tgp would have described it. */
#pragma once

#include "model/task_table.h"
#include "model/trace.h"

/* The trace has its slices and objects, and the table is empty. */
void task_table_from_trace(struct task_table *table, const struct trace *trace);

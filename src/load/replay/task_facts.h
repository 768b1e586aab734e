/* What is known of tasks besides the graph: their objects, executors and calling contexts. */
#pragma once

#include "load/replay/state.h"

void describe_first_slice(struct replay *replay, const struct live_task *task);
/* Joins executions to their objects, which no event waits for, and frees the tables. */
void finish_task_facts(struct replay *replay);

event_handler on_object, on_runs, on_submit, on_context;

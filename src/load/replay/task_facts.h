/* What is known of tasks besides the graph: their objects, executors and calling contexts. */
#pragma once

#include "load/replay/state.h"

/* For a new task with a caller. Returns its site, which moves to the caller if it is in a library.
 */
site_id match_site_and_context(struct replay *replay, struct task_facts *facts, site_id site,
                               unsigned create_flags);

void describe_first_slice(struct replay *replay, const struct live_task *task);
/* Joins executions to their objects, which no event waits for, and frees the tables. */
void finish_task_facts(struct replay *replay);

event_handler on_object, on_runs, on_submit, on_context;

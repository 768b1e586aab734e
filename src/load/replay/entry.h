/* Starting in mid-stream: makes up the tasks, teams and regions that threads were in the middle of.
 * Such tasks are "inherited". No edge leads to them, and they are known by name only if a
 * TASK_IS event said so. */
#pragma once

#include "load/replay/state.h"

/* For all cursors that have a situation, before any of them runs. */
void enter_streams(struct replay *replay);

/* For the task that the cursor's event names, whose creation was not seen. */
task_handle inherit_begun_task(struct replay *replay, const struct cursor *cursor,
                               uint64_t recorded_id);

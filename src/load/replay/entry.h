/* Starting in mid-stream: makes up the tasks, teams and regions that threads were in the middle of.
 * Such tasks are "inherited". No edge leads to them, and they are known by name only if their
 * adapter said so. */
#pragma once

#include "load/replay/state.h"

/* For all cursors that have a situation, before any of them runs. */
void enter_streams(struct replay *replay);

/* A task whose creation was not seen. With site 0, it has one that says so. */
task_handle inherit_task(struct replay *replay, const struct cursor *cursor, uint64_t recorded_id,
                         site_id site, unsigned create_flags);

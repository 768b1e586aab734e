/* The joins that follow a program's structure: children, groups, barriers and shared loops.
 *
 * A task ends into its parent's gate of children. Only if the parent leaves it behind does it go on
 * to the enclosing scope, which keeps most tasks to one join edge. */
#pragma once

#include "load/replay/state.h"

/* At a task's end: its scope takes over the descendants that it has not waited for. */
void bequeath_descendants(struct replay *replay, struct live_task *task);
/* The task's children count as its parent's. */
void share_parents_gates(struct replay *replay, struct live_task *task);

void join_team(struct replay *replay, task_handle member, task_handle team, uint64_t size);
/* The cursor's task is paused inside a loop. */
void leave_loop(struct replay *replay, struct cursor *cursor);

/* Every member meets the same barriers and loops in the same order, so they form a chain, and the
 * first to reach a link makes it. Returns whether that was this member. */
bool take_step(struct replay *replay, struct live_task *member);

event_handler on_join_children, on_group_begin, on_group_end, on_barrier, on_loop_begin,
    on_loop_piece, on_loop_end;

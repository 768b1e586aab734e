/* Slices: a task's stays on threads, the pieces of loops, and the user's regions with their
 * dimensions. A region belongs to its task, and moves with it. */
#pragma once

#include "load/replay/state.h"

/* Returns NO_ID if slices are not kept, which close_slice() accepts. */
slice_id open_slice(struct replay *replay, struct cursor *cursor, site_id site, slice_id parent,
                    enum slice_kind kind);
void close_slice(struct replay *replay, struct cursor *cursor, slice_id slice, int64_t end_ns,
                 bool finished);

/* NO_ID if there is none, or if slices are not kept. */
static inline slice_id innermost_slice(const struct replay *replay, const struct live_task *task)
{
    if (task->region)
        return replay->regions.items[task->region].slice;
    return task->is_plumbing ? task->parent_slice : task->slice;
}

/* When a task begins or resumes. */
void open_task_slices(struct replay *replay, struct cursor *cursor, struct live_task *task);
void suspend_task_slices(struct replay *replay, struct cursor *cursor, struct live_task *task);
void end_task_slices(struct replay *replay, struct cursor *cursor, struct live_task *task,
                     bool finished);
/* For a task that has just begun, and turned out to be the runtime's own. */
void withdraw_task_slice(struct replay *replay, struct cursor *cursor, struct live_task *task);

void open_region(struct replay *replay, struct cursor *cursor, struct live_task *task, site_id site,
                 enum slice_kind kind);
/* Does nothing unless the task is in a piece of a loop. */
void close_piece(struct replay *replay, struct cursor *cursor, struct live_task *task);

/* The site with the name of the last LABEL event, which is then used up. */
site_id take_label(struct replay *replay, struct cursor *cursor, site_id site);

event_handler on_text, on_label, on_region_begin, on_region_end, on_mark, on_dimension, on_sample;

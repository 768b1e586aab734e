/* The life of a task: created, begun, perhaps suspended and resumed, ended, and complete. */
#pragma once

#include "load/replay/state.h"

/* From enum create_flag to enum task_flag. */
static inline unsigned task_flags_of(unsigned create_flags)
{
    return create_flags & CREATE_FAMILY        ? 0
           : create_flags & CREATE_COUNTED     ? TASK_COUNTED
           : create_flags & CREATE_INDEPENDENT ? TASK_THREAD
                                               : 0;
}

static inline uint64_t startable_key(uint64_t recorded_id, uint64_t suspensions)
{
    return recorded_id * SUSPENSION_MODULUS + suspensions % SUSPENSION_MODULUS;
}

/* Tells the sink, and leaves every field but the site empty. `flags` are enum task_flag. */
task_handle task_new(struct replay *replay, task_handle parent, site_id site, unsigned flags);
/* Forgets a task without letting anything that waits for it go on. */
void task_discard(struct replay *replay, task_handle task);
/* After its end, and its signal if it is detached: lets those that wait for it go on. */
void task_complete(struct replay *replay, task_handle task);

/* A task that was created and has not begun, or 0 if the cursor has to wait for it. */
task_handle find_unbegun(struct replay *replay, struct cursor *cursor, uint64_t recorded_id);
/* Its id no longer finds it. It may take the id that the next task created would have had. */
void retire_id(struct replay *replay, struct cursor *cursor, task_handle task, bool takes_next);
/* The cursor's thread starts on the task. */
void push_task(struct replay *replay, struct cursor *cursor, task_handle handle);

/* Gives the cursor the task that stands for its thread. */
void start_root_task(struct replay *replay, struct cursor *cursor, enum thread_role role);
/* Ends all that the thread was running when its stream ended. `is_damage` says whether what is left
 * unfinished counts as such. */
void end_remaining_tasks(struct replay *replay, struct cursor *cursor, bool is_damage);
/* At the very end: tasks that never ran, or never completed. */
void discard_leftover_tasks(struct replay *replay);

event_handler on_task_ids, on_due, on_create, on_begin, on_begin_member, on_end, on_suspend,
    on_resume, on_plumbing;

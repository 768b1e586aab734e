/* What a runtime may say of a task besides its place in the graph. All of it is optional, and none
 * of it reads the clock. */
#pragma once

#include "record/tasks.h"

/* Something that can be run as a task was made. Returns its id, which is never 0. */
SPR_INLINE uint64_t spr_object(struct spr_thread *thread, uint32_t site)
{
    if (SPR_UNLIKELY(thread->next_task == thread->task_limit))
        spr_take_task_ids(thread);
    uint64_t object = thread->next_task;
    if (spr_enter(thread)) {
        spr_append_untimed(thread, (struct event){.code = EVENT_OBJECT, .operand = {site}});
        thread->next_task++;
        spr_leave(thread);
    }
    return object;
}

/* Just after spr_begin(). */
SPR_INLINE void spr_runs(struct spr_thread *thread, uint64_t object, enum execution_method method)
{
    spr_emit(thread, EVENT_RUNS, zigzag_encode(thread->last_task - object), method);
}

/* Just before spr_create(). The site's name is the executor's class. */
SPR_INLINE void spr_submit(struct spr_thread *thread, uint32_t class_site, uint64_t executor_number)
{
    spr_emit(thread, EVENT_SUBMIT, class_site, executor_number);
}

/* `frames` are sites of FRAME_TYPE, innermost first. enum context_moment says when to call. */
SPR_EXPORT void spr_context(struct spr_thread *thread, enum context_moment moment,
                            const uint32_t *frames, size_t count);

/* For a runtime that walks its own stacks: no native one is recorded from now on. Returns whether
 * calling contexts are wanted. */
SPR_EXPORT bool spr_take_over_stacks(void);

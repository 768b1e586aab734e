/* What an adapter says about tasks. format/event.h gives each event's meaning; the calls here are
 * those that also keep state in the recorder. Any other event is written with spr_emit(). */
#pragma once

#include "record/site.h"

SPR_EXPORT void spr_take_task_ids(struct spr_thread *thread);
SPR_EXPORT uint64_t spr_take_ticket(uint64_t key);
/* For threads that name their tasks. The second is from inside spr_enter(). */
SPR_EXPORT void spr_remember_task(const struct spr_thread *thread, uint64_t task, uint32_t site,
                                  unsigned create_flags);
SPR_EXPORT void spr_recall_task(struct spr_thread *thread, uint64_t task);
/* In a new file, tickets count from 1 again. */
void tickets_reset(void);

/* Records the native call stack at a moment of enum context_moment; a submission is a creation
 * too. NULL unless stacks are wanted. */
typedef void stack_recorder(struct spr_thread *thread, enum context_moment moment);
SPR_EXPORT extern stack_recorder *_Atomic spr_stack_recorder;

/* Returns whether it did. */
SPR_INLINE bool spr_record_stack(struct spr_thread *thread, enum context_moment moment)
{
    stack_recorder *record = atomic_load_explicit(&spr_stack_recorder, memory_order_relaxed);
    if (!SPR_UNLIKELY(record))
        return false;
    record(thread, moment);
    return true;
}

/* Returns the new task's id, which is never 0, and leaves the creator paused. */
SPR_INLINE uint64_t spr_create(struct spr_thread *thread, uint32_t site, unsigned create_flags)
{
    if (SPR_UNLIKELY(thread->next_task == thread->task_limit))
        spr_take_task_ids(thread);
    spr_record_stack(thread, CONTEXT_SUBMISSION);
    uint64_t task = thread->next_task;
    if (spr_enter(thread)) {
        struct event event = {.code = EVENT_CREATE, .operand = {site, create_flags}};
        /* No strand ends here if the creator has paused already, so the clock can be spared. */
        if (thread->in_runtime)
            spr_append_untimed(thread, event);
        else
            spr_append_timed(thread, event);
        thread->next_task++;
        spr_leave(thread);
    }
    if (SPR_UNLIKELY(thread->names_tasks))
        spr_remember_task(thread, task, site, create_flags);
    thread->in_runtime = true;
    return task;
}

/* For BEGIN, BEGIN_MEMBER and RESUME, with the operands after the task's id. Returns what
 * spr_stop_task() needs to put the thread back as it was. */
SPR_INLINE bool spr_start_task(struct spr_thread *thread, enum event_code code, uint64_t task,
                               uint64_t second, uint64_t third)
{
    if (spr_enter(thread)) {
        uint64_t distance = zigzag_encode(task - thread->last_task);
        spr_append_timed(thread,
                         (struct event){.code = code, .operand = {distance, second, third}});
        thread->last_task = task;
        if (SPR_UNLIKELY(thread->names_tasks))
            spr_recall_task(thread, task);
        spr_leave(thread);
    }
    if (code != EVENT_RESUME)
        spr_record_stack(thread, CONTEXT_EXECUTION);
    bool was_in_runtime = thread->in_runtime;
    thread->in_runtime = false;
    return was_in_runtime;
}

SPR_INLINE bool spr_begin(struct spr_thread *thread, uint64_t task)
{
    return spr_start_task(thread, EVENT_BEGIN, task, 0, 0);
}

/* Just after a long-lived task has begun: lets a reader who never saw it created name it. */
SPR_INLINE void spr_task_is(struct spr_thread *thread, uint32_t site, unsigned create_flags)
{
    spr_emit(thread, EVENT_TASK_IS, site, create_flags);
}

/* For END and SUSPEND. */
SPR_INLINE void spr_stop_task(struct spr_thread *thread, enum event_code code, bool was_in_runtime)
{
    spr_emit(thread, code);
    thread->in_runtime = was_in_runtime;
}

SPR_INLINE void spr_pause(struct spr_thread *thread, uint32_t site, enum pause_reason reason)
{
    spr_emit(thread, EVENT_PAUSE, site, reason);
    thread->in_runtime = true;
}

/* For CONTINUE, and the other events with which a paused task goes on. */
SPR_INLINE void spr_continue(struct spr_thread *thread, enum event_code code)
{
    spr_emit(thread, code);
    thread->in_runtime = false;
}

/* Call this before the operation that may wake another thread, and after the pause or cut that
 * ends the strand. */
SPR_INLINE void spr_signal(struct spr_thread *thread, uint64_t key, enum signal_mode mode)
{
    spr_emit(thread, EVENT_SIGNAL, key, mode, spr_take_ticket(key));
}

/* Call this once the wait is over and the task has continued. */
SPR_INLINE void spr_await(struct spr_thread *thread, uint64_t key, enum await_mode mode)
{
    spr_emit(thread, EVENT_AWAIT, key, mode, spr_take_ticket(key));
}

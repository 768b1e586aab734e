#include "strandprof/tasks.h"

#include "record/locks.h"
#include "record/process.h"
#include "record/tasks.h"
#include "record/text.h"

/* What a task is doing is WORKING or an sp_pause_reason. UNKNOWN is from before the recording. */
enum {
    UNKNOWN = 0,
    WORKING = SP_LOCKING + 1
};

static const struct spr_site_kind task_kind = {"task", ADDRESS_NONE};
static const struct spr_site_kind wait_kind = {"wait", ADDRESS_NONE};
static const struct spr_site_kind signal_kind = {"signal", ADDRESS_RETURN};
static const struct spr_site_kind lock_kind = {"lock", ADDRESS_RETURN};

/* UNKNOWN if it was another runtime that paused the thread. */
static SPR_THREAD_LOCAL uint8_t last_pause;

static uint8_t activity_of(const struct spr_thread *thread)
{
    return !thread->in_runtime ? WORKING : last_pause ? last_pause : SP_IDLE;
}

static void set_activity(struct spr_thread *thread, uint8_t activity, uint32_t site)
{
    if (activity == WORKING) {
        spr_continue(thread, EVENT_CONTINUE);
        last_pause = UNKNOWN;
        return;
    }
    spr_pause(thread, site,
              activity == SP_SCHEDULING ? PAUSE_RUNTIME
              : activity == SP_LOCKING  ? PAUSE_LOCK
                                        : PAUSE_WAIT);
    last_pause = activity;
}

static uint32_t site_at(struct spr_thread *thread, const struct spr_site_kind *kind,
                        const char *file, int line)
{
    const void *identity = (const void *)(uintptr_t)hash_combine((uintptr_t)file, (uint64_t)line);
    uint32_t site = site_find(identity, kind);
    if (site)
        return site;
    spr_note(RECORDED_RUNTIME, "task API");
    return spr_define_site(thread, identity, kind, NULL,
                           &(struct spr_source){.file = file, .line = (uint32_t)line});
}

sp_task sp_call_task_create(const char *name, const char *file, int line)
{
    struct spr_thread *thread = spr_self();
    if (!thread)
        return sp_no_task();
    uint8_t activity = activity_of(thread);
    uint32_t site = site_at(thread, &task_kind, file, line);
    if (name)
        spr_emit(thread, EVENT_LABEL, spr_text(thread, name, strlen(name)));
    /* The task's time in the queue starts now, however long its creator has been paused. */
    if (thread->in_runtime)
        spr_emit(thread, EVENT_TICK);
    sp_task task = {.id = spr_create(thread, site, CREATE_COUNTED | CREATE_INDEPENDENT)};
    if (activity != SP_SCHEDULING)
        set_activity(thread, activity, 0);
    return task;
}

void sp_call_task_begin(sp_task *task)
{
    struct spr_thread *thread = spr_self();
    if (!thread)
        return;
    /* A job from before the recording began still has to count as work. */
    if (!task->id) {
        spr_note(RECORDED_EDGES_UNSEEN, "Some tasks were created before the recording began.");
        *task = sp_call_task_create(NULL, NULL, 0);
    }
    task->outer_pause = activity_of(thread);
    if (task->own_pause == UNKNOWN)
        spr_begin(thread, task->id);
    else
        spr_start_task(thread, EVENT_RESUME, task->id, task->suspensions % SUSPENSION_MODULUS, 0);
    last_pause = UNKNOWN;
    if (task->own_pause != UNKNOWN && task->own_pause != WORKING)
        set_activity(thread, task->own_pause, 0);
}

static void stop_task(struct spr_thread *thread, sp_task *task, enum event_code code)
{
    spr_stop_task(thread, code, task->outer_pause != WORKING);
    last_pause = task->outer_pause == WORKING ? UNKNOWN : task->outer_pause;
    task->outer_pause = UNKNOWN;
}

void sp_call_task_suspend(sp_task *task)
{
    struct spr_thread *thread = spr_self();
    if (!thread || task->outer_pause == UNKNOWN)
        return;
    task->own_pause = activity_of(thread);
    task->suspensions++;
    stop_task(thread, task, EVENT_SUSPEND);
}

void sp_call_task_end(sp_task *task)
{
    struct spr_thread *thread = spr_self();
    if (thread && task->outer_pause != UNKNOWN)
        stop_task(thread, task, EVENT_END);
}

/* An edge leaves or enters between two strands. */
static struct spr_thread *between_strands(const void *caller)
{
    struct spr_thread *thread = spr_self();
    if (thread && !thread->in_runtime)
        spr_emit(thread, EVENT_CUT, spr_site(thread, caller, &signal_kind));
    return thread;
}

/* The address may be that of a semaphore or a futex too, whose own key must stay apart. */
static uint64_t key_of(const volatile void *address)
{
    return (uintptr_t)address ^ UINT64_C(1) << 48;
}

#define EDGE_CALL(name, operation, mode)                                                           \
    void name(const volatile void *key)                                                            \
    {                                                                                              \
        struct spr_thread *thread = between_strands(__builtin_return_address(0));                  \
        if (thread)                                                                                \
            operation(thread, key_of(key), mode);                                                  \
    }

EDGE_CALL(sp_call_signal, spr_signal, SIGNAL_ADD)
EDGE_CALL(sp_call_await, spr_await, AWAIT_OBSERVE)
EDGE_CALL(sp_call_send, spr_signal, SIGNAL_QUEUE)
EDGE_CALL(sp_call_receive, spr_await, AWAIT_DEQUEUE)

void sp_call_reset(const volatile void *key)
{
    struct spr_thread *thread = spr_self();
    if (thread)
        spr_signal(thread, key_of(key), SIGNAL_FORGET);
}

sp_paused sp_call_pause(enum sp_pause_reason reason, const char *file, int line)
{
    struct spr_thread *thread = spr_self();
    if (!thread || reason < SP_SCHEDULING || reason > SP_LOCKING)
        return sp_not_paused();
    sp_paused paused = {activity_of(thread)};
    if (paused.outer_pause != reason)
        set_activity(thread, (uint8_t)reason, site_at(thread, &wait_kind, file, line));
    return paused;
}

void sp_call_continue(sp_paused paused)
{
    struct spr_thread *thread = spr_self();
    if (thread && paused.outer_pause != UNKNOWN && paused.outer_pause != activity_of(thread))
        set_activity(thread, paused.outer_pause, 0);
}

void sp_call_worker(const char *pool)
{
    struct spr_thread *thread = spr_self_as(ROLE_WORKER);
    if (!thread)
        return;
    set_activity(thread, SP_IDLE, 0);
    if (pool)
        spr_emit(thread, EVENT_EXECUTOR, spr_text(thread, pool, strlen(pool)));
}

void sp_call_lock_acquired(const volatile void *lock)
{
    struct spr_thread *thread = spr_self();
    if (thread && !thread->in_runtime)
        spr_lock_acquired(thread, (uintptr_t)lock, __builtin_return_address(0), &lock_kind);
}

void sp_call_lock_released(const volatile void *lock)
{
    struct spr_thread *thread = spr_self();
    if (thread)
        spr_lock_released(thread, (uintptr_t)lock);
}

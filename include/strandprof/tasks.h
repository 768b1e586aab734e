/* For the author of a job system or a coroutine library: tells strandprof what the tasks are and
 * what they wait for. docs/task-api.md has a worked example.
 *
 * Any thread may call any of these, and none blocks, allocates or changes errno. While nothing is
 * recorded, a call is one predicted branch and its arguments are not evaluated. "The task" is the
 * innermost one that the calling thread has begun, or else the thread itself. */
#ifndef STRANDPROF_TASKS_H
#define STRANDPROF_TASKS_H

#include "switch.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Keep one in each job. It may be copied while its task is not running. The fields are private. */
typedef struct sp_task {
    uint64_t id;
    uint32_t suspensions;
    uint8_t own_pause, outer_pause;
} sp_task;

/* Makes a task that comes after all that the caller has done so far. Call it before any other
 * thread can see the job. The name is copied, and may be NULL. */
#define sp_task_create(name) sp_task_create_at(name, __FILE__, __LINE__)
/* The same with the place of your own caller. `file` must be a constant. */
#define sp_task_create_at(name, file, line)                                                        \
    (SP_IS_ON(sp_tasks_on) ? sp_call_task_create(name, file, line) : sp_no_task())

/* The calling thread begins the task, or resumes it. This may be on top of another task. */
#define sp_task_begin(task) SP_TASKS_CALL(sp_call_task_begin(task))
/* The task leaves this thread. Call it before any other thread can resume the task. */
#define sp_task_suspend(task) SP_TASKS_CALL(sp_call_task_suspend(task))
#define sp_task_end(task) SP_TASKS_CALL(sp_call_task_end(task))

/* Edges. A key is any address, such as that of a counter or a future, and is never read.
 *
 * sp_await() puts the rest of the task after every sp_signal() on the key so far. Signal just
 * before the operation that releases a waiter. Await once the wait is over, also if it never
 * blocked. Reset a key before its address is used for something else. */
#define sp_signal(key) SP_TASKS_CALL(sp_call_signal(key))
#define sp_await(key) SP_TASKS_CALL(sp_call_await(key))
#define sp_reset(key) SP_TASKS_CALL(sp_call_reset(key))
/* For a channel: each receive comes after one send, first in, first out. */
#define sp_send(key) SP_TASKS_CALL(sp_call_send(key))
#define sp_receive(key) SP_TASKS_CALL(sp_call_receive(key))

enum sp_pause_reason {
    SP_SCHEDULING = 1, /* queueing, stealing or switching */
    SP_IDLE,           /* until other tasks end, or there is something to do */
    SP_SPINNING,       /* the same, in a loop */
    SP_LOCKING         /* until a lock of your own is free */
};

typedef struct sp_paused {
    uint8_t outer_pause;
} sp_paused;

/* Until sp_continue(), the task does no work, and the mutexes and condition variables that it uses
 * are not recorded. Pauses nest, other tasks may run inside one, and one moves with its task. */
#define sp_pause(reason)                                                                           \
    (SP_IS_ON(sp_tasks_on) ? sp_call_pause(reason, __FILE__, __LINE__) : sp_not_paused())
#define sp_continue(paused) SP_TASKS_CALL(sp_call_continue(paused))

/* From now on the calling thread works only inside the tasks that it begins, and is otherwise
 * idle. The pool's name is copied, and may be NULL. */
#define sp_worker(pool) SP_TASKS_CALL(sp_call_worker(pool))

/* Hold times of a lock of your own. Both calls must be on one thread, outside any pause. */
#define sp_lock_acquired(lock) SP_TASKS_CALL(sp_call_lock_acquired(lock))
#define sp_lock_released(lock) SP_TASKS_CALL(sp_call_lock_released(lock))

/* The rest is for the macros above. */

#define SP_TASKS_CALL(call) (SP_IS_ON(sp_tasks_on) ? (call) : (void)0)

static inline sp_task sp_no_task(void)
{
    sp_task none = {0, 0, 0, 0};
    return none;
}

static inline sp_paused sp_not_paused(void)
{
    sp_paused none = {0};
    return none;
}

SP_API sp_task sp_call_task_create(const char *name, const char *file, int line);
SP_API void sp_call_task_begin(sp_task *task);
SP_API void sp_call_task_suspend(sp_task *task);
SP_API void sp_call_task_end(sp_task *task);
SP_API void sp_call_signal(const volatile void *key);
SP_API void sp_call_await(const volatile void *key);
SP_API void sp_call_reset(const volatile void *key);
SP_API void sp_call_send(const volatile void *key);
SP_API void sp_call_receive(const volatile void *key);
SP_API sp_paused sp_call_pause(enum sp_pause_reason reason, const char *file, int line);
SP_API void sp_call_continue(sp_paused paused);
SP_API void sp_call_worker(const char *pool);
SP_API void sp_call_lock_acquired(const volatile void *lock);
SP_API void sp_call_lock_released(const volatile void *lock);

#ifdef __cplusplus
}
#endif

#endif

/* Condition variables. A thread that is woken follows every signal so far, since it reads what all
 * those signallers left under the mutex. */
#include "adapt/libc/next.h"
#include "adapt/threads/doubts.h"
#include "adapt/threads/mutexes.h"
#include "adapt/threads/waits.h"

#include <errno.h>

static const struct spr_site_kind signal_site = {"signal", ADDRESS_RETURN};
static const struct spr_site_kind wait_site = {"condition wait", ADDRESS_RETURN};

/* A wait that only a runtime ever ends has no edge, and so casts no doubt on the span. */
static _Atomic(const void *) signalled[OBJECT_SLOTS];

static void remember_signal(const void *cond)
{
    _Atomic(const void *) *slot = &signalled[object_slot(cond)];
    if (*slot != cond)
        *slot = cond;
    doubt_raise(DOUBT_WAKE_UPS);
}

static void follow_signals(struct spr_thread *thread, const void *cond)
{
    spr_await(thread, (uintptr_t)cond, AWAIT_OBSERVE);
    if (signalled[object_slot(cond)] == cond)
        doubt_confirm(DOUBT_WAKE_UPS);
}

#define SIGNAL(name, type)                                                                         \
    INTERPOSE(int, name, (type * cond))                                                            \
    {                                                                                              \
        struct spr_thread *thread = program_thread(CALLER);                                        \
        struct paused_call call;                                                                   \
        wake_begin(&call, thread, CALL_ORIGIN, &signal_site, cond, SIGNAL_ADD);                    \
        if (thread)                                                                                \
            remember_signal(cond);                                                                 \
        int result = LIBC(name)(cond);                                                             \
        paused_call_end(&call);                                                                    \
        return result;                                                                             \
    }

#define WAIT(name, timed_out, parameters, arguments)                                               \
    INTERPOSE(int, name, parameters)                                                               \
    {                                                                                              \
        struct spr_thread *thread = program_thread(CALLER);                                        \
        lock_releasing(mutex);                                                                     \
        struct paused_call call;                                                                   \
        wait_begin(&call, thread, CALL_ORIGIN, &wait_site);                                        \
        int result = LIBC(name) arguments;                                                         \
        if (thread && result == 0)                                                                 \
            follow_signals(thread, cond);                                                          \
        paused_call_end(&call);                                                                    \
        if (thread && (result == 0 || result == (timed_out)))                                      \
            spr_lock_acquired(thread, (uintptr_t)mutex, CALLER, &mutex_site);                      \
        return result;                                                                             \
    }

SIGNAL(pthread_cond_signal, pthread_cond_t)
SIGNAL(pthread_cond_broadcast, pthread_cond_t)
SIGNAL(cnd_signal, cnd_t)
SIGNAL(cnd_broadcast, cnd_t)

WAIT(pthread_cond_wait, ETIMEDOUT, (pthread_cond_t * cond, pthread_mutex_t *mutex), (cond, mutex))
WAIT(pthread_cond_timedwait, ETIMEDOUT,
     (pthread_cond_t * cond, pthread_mutex_t *mutex, const struct timespec *limit),
     (cond, mutex, limit))
WAIT(pthread_cond_clockwait, ETIMEDOUT,
     (pthread_cond_t * cond, pthread_mutex_t *mutex, clockid_t clock, const struct timespec *limit),
     (cond, mutex, clock, limit))
WAIT(cnd_wait, thrd_timedout, (cnd_t * cond, mtx_t *mutex), (cond, mutex))
WAIT(cnd_timedwait, thrd_timedout, (cnd_t * cond, mtx_t *mutex, const struct timespec *limit),
     (cond, mutex, limit))

INTERPOSE(int, pthread_cond_init, (pthread_cond_t * cond, const pthread_condattr_t *cond_attr))
{
    object_forget(program_thread(CALLER), cond);
    return LIBC(pthread_cond_init)(cond, cond_attr);
}

INTERPOSE(int, pthread_cond_destroy, (pthread_cond_t * cond))
{
    int result = LIBC(pthread_cond_destroy)(cond);
    object_forget(program_thread(CALLER), cond);
    return result;
}

INTERPOSE(void, cnd_destroy, (cnd_t * cond))
{
    LIBC(cnd_destroy)(cond);
    object_forget(program_thread(CALLER), cond);
}

/* Joins and barriers, whose edges do not depend on timing. */
#include "adapt/libc/next.h"
#include "adapt/threads/life.h"
#include "adapt/threads/waits.h"

static const struct spr_site_kind join_site = {"join", ADDRESS_RETURN};
static const struct spr_site_kind thread_barrier_site = {"barrier", ADDRESS_RETURN};

#define JOIN(name, parameters, arguments)                                                          \
    INTERPOSE(int, name, parameters)                                                               \
    {                                                                                              \
        struct spr_thread *thread = program_thread(CALLER);                                        \
        struct paused_call call;                                                                   \
        wait_begin(&call, thread, CALL_ORIGIN, &join_site);                                        \
        uint64_t key = thread ? thread_end_key(th) : 0;                                            \
        int result = LIBC(name) arguments;                                                         \
        paused_call_end(&call);                                                                    \
        if (key && result == 0)                                                                    \
            spr_emit(thread, EVENT_AWAIT, key, AWAIT_DEQUEUE, 0);                                  \
        return result;                                                                             \
    }

JOIN(pthread_join, (pthread_t th, void **thread_return), (th, thread_return))
JOIN(pthread_tryjoin_np, (pthread_t th, void **thread_return), (th, thread_return))
JOIN(pthread_timedjoin_np, (pthread_t th, void **thread_return, const struct timespec *abstime),
     (th, thread_return, abstime))
JOIN(pthread_clockjoin_np,
     (pthread_t th, void **thread_return, clockid_t clockid, const struct timespec *abstime),
     (th, thread_return, clockid, abstime))
JOIN(thrd_join, (thrd_t th, int *res), (th, res))

INTERPOSE(int, pthread_barrier_wait, (pthread_barrier_t * barrier))
{
    struct spr_thread *thread = program_thread(CALLER);
    struct paused_call call;
    wait_begin(&call, thread, CALL_ORIGIN, &thread_barrier_site);
    if (thread)
        spr_signal(thread, (uintptr_t)barrier, SIGNAL_ARRIVE);
    int result = LIBC(pthread_barrier_wait)(barrier);
    paused_call_end(&call);
    if (thread)
        spr_await(thread, (uintptr_t)barrier, AWAIT_DEPART);
    return result;
}

/* Mutexes, read-write locks and spin locks. Each is tried first, so that only a lock that has to be
 * waited for costs any events. */
#include "adapt/threads/mutexes.h"

#include "adapt/libc/next.h"
#include "adapt/threads/callers.h"

#include <errno.h>

const struct spr_site_kind mutex_site = {"mutex", ADDRESS_RETURN};
static const struct spr_site_kind read_site = {"read lock", ADDRESS_RETURN};
static const struct spr_site_kind write_site = {"write lock", ADDRESS_RETURN};
static const struct spr_site_kind spin_site = {"spin lock", ADDRESS_RETURN};

/* A robust mutex whose owner died is taken all the same. */
SPR_INLINE int after_attempt(struct spr_thread *thread, int result, const volatile void *lock,
                             const void *caller, const struct spr_site_kind *kind)
{
    if (result == 0 || result == EOWNERDEAD)
        spr_lock_acquired(thread, (uintptr_t)lock | (kind == &read_site ? LOCK_SHARED : 0), caller,
                          kind);
    return result;
}

/* Trying a robust mutex that cannot be recovered leaves it locked in glibc, which locking does not.
 */
SPR_INLINE bool may_try_first(const volatile void *lock, const struct spr_site_kind *kind)
{
    enum {
        GLIBC_ROBUST = 16
    };
    return kind != &mutex_site ||
           !(((const volatile pthread_mutex_t *)lock)->__data.__kind & GLIBC_ROBUST);
}

#define TRY(name, type, kind)                                                                      \
    INTERPOSE(int, name, (type * lock))                                                            \
    {                                                                                              \
        struct spr_thread *thread = program_thread(CALLER);                                        \
        int result = LIBC(name)(lock);                                                             \
        return thread ? after_attempt(thread, result, lock, CALLER, &(kind)) : result;             \
    }

#define LOCK(name, try, busy, kind, parameters, arguments)                                         \
    INTERPOSE(int, name, parameters)                                                               \
    {                                                                                              \
        struct spr_thread *thread = program_thread(CALLER);                                        \
        if (!thread)                                                                               \
            return LIBC(name) arguments;                                                           \
        int result = may_try_first(lock, &(kind)) ? LIBC(try)(lock) : (busy);                      \
        if (SPR_UNLIKELY(result == (busy))) {                                                      \
            struct paused_call call;                                                               \
            paused_call_begin(&call, thread, CALLER, &(kind), PAUSE_LOCK);                         \
            result = LIBC(name) arguments;                                                         \
            paused_call_end(&call);                                                                \
        }                                                                                          \
        return after_attempt(thread, result, lock, CALLER, &(kind));                               \
    }

#define UNLOCK(name, type)                                                                         \
    INTERPOSE(int, name, (type * lock))                                                            \
    {                                                                                              \
        lock_releasing(lock);                                                                      \
        return LIBC(name)(lock);                                                                   \
    }

#define POSIX_LOCKS(type, kind, plain, try, timed, clocked)                                        \
    TRY(try, type, kind)                                                                           \
    LOCK(plain, try, EBUSY, kind, (type * lock), (lock))                                           \
    LOCK(timed, try, EBUSY, kind, (type * lock, const struct timespec *limit), (lock, limit))      \
    LOCK(clocked, try, EBUSY, kind, (type * lock, clockid_t clock, const struct timespec *limit),  \
         (lock, clock, limit))

POSIX_LOCKS(pthread_mutex_t, mutex_site, pthread_mutex_lock, pthread_mutex_trylock,
            pthread_mutex_timedlock, pthread_mutex_clocklock)
UNLOCK(pthread_mutex_unlock, pthread_mutex_t)

POSIX_LOCKS(pthread_rwlock_t, read_site, pthread_rwlock_rdlock, pthread_rwlock_tryrdlock,
            pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock)
POSIX_LOCKS(pthread_rwlock_t, write_site, pthread_rwlock_wrlock, pthread_rwlock_trywrlock,
            pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock)
UNLOCK(pthread_rwlock_unlock, pthread_rwlock_t)

TRY(pthread_spin_trylock, pthread_spinlock_t, spin_site)
LOCK(pthread_spin_lock, pthread_spin_trylock, EBUSY, spin_site, (pthread_spinlock_t * lock), (lock))
UNLOCK(pthread_spin_unlock, pthread_spinlock_t)

TRY(mtx_trylock, mtx_t, mutex_site)
LOCK(mtx_lock, mtx_trylock, thrd_busy, mutex_site, (mtx_t * lock), (lock))
LOCK(mtx_timedlock, mtx_trylock, thrd_busy, mutex_site,
     (mtx_t * lock, const struct timespec *limit), (lock, limit))
UNLOCK(mtx_unlock, mtx_t)

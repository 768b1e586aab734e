/* The libc functions that the adapters stand in for.
 *
 * All are looked up at once, at load or at the first call if that is earlier. A later dlsym could
 * run in a signal handler, or wait forever for a thread that is inside dlopen. */
#pragma once

#include "adapt/interpose.h"

#include <poll.h>
#include <pthread.h>
#include <pty.h>
#include <semaphore.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <threads.h>
#include <ucontext.h>
#include <unistd.h>

// clang-format off
#define LIBC_FUNCTIONS(X)                                                                          \
    X(syscall) X(prctl) X(sched_yield) X(swapcontext)                                              \
    X(pthread_mutex_lock) X(pthread_mutex_trylock) X(pthread_mutex_timedlock)                      \
    X(pthread_mutex_clocklock) X(pthread_mutex_unlock)                                             \
    X(pthread_rwlock_rdlock) X(pthread_rwlock_tryrdlock) X(pthread_rwlock_timedrdlock)             \
    X(pthread_rwlock_clockrdlock) X(pthread_rwlock_wrlock) X(pthread_rwlock_trywrlock)             \
    X(pthread_rwlock_timedwrlock) X(pthread_rwlock_clockwrlock) X(pthread_rwlock_unlock)           \
    X(pthread_spin_lock) X(pthread_spin_trylock) X(pthread_spin_unlock)                            \
    X(mtx_lock) X(mtx_trylock) X(mtx_timedlock) X(mtx_unlock)                                      \
    X(pthread_cond_init) X(pthread_cond_destroy) X(pthread_cond_signal) X(pthread_cond_broadcast)  \
    X(pthread_cond_wait) X(pthread_cond_timedwait) X(pthread_cond_clockwait)                       \
    X(cnd_destroy) X(cnd_signal) X(cnd_broadcast) X(cnd_wait) X(cnd_timedwait)                     \
    X(sem_init) X(sem_open) X(sem_destroy) X(sem_post)                                             \
    X(sem_wait) X(sem_trywait) X(sem_timedwait) X(sem_clockwait)                                   \
    X(pthread_barrier_wait) X(pthread_setname_np)                                                  \
    X(pthread_create) X(pthread_join) X(pthread_tryjoin_np) X(pthread_timedjoin_np)                \
    X(pthread_clockjoin_np) X(thrd_create) X(thrd_join)                                            \
    X(fork) X(vfork) X(forkpty) X(posix_spawn) X(posix_spawnp) X(system) X(popen) X(pclose)        \
    X(execve) X(execvpe) X(fexecve) X(execveat)                                                    \
    X(wait4) X(waitid) X(sigsuspend) X(pselect) X(ppoll)
// clang-format on

enum libc_function {
#define LIBC_INDEX(name) LIBC_##name,
    LIBC_FUNCTIONS(LIBC_INDEX)
#undef LIBC_INDEX
    LIBC_FUNCTION_COUNT
};

__attribute__((visibility("hidden"))) extern _Atomic(void *) libc_functions[LIBC_FUNCTION_COUNT];

void *libc_look_up(enum libc_function wanted);

SPR_INLINE void *libc_function(enum libc_function function)
{
    void *found = atomic_load_explicit(&libc_functions[function], memory_order_relaxed);
    return SPR_UNLIKELY(!found) ? libc_look_up(function) : found;
}

/* The definition that the program would have had. */
#define LIBC(name) ((__typeof__(&(name)))libc_function(LIBC_##name))

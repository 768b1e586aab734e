/* A thread that nobody joins. It is inline, since the recording side links nothing of base. */
#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

/* The thread blocks every signal, so that those of the process go to its other threads. Returns
 * whether it started. */
static inline bool background_start(void *(*run)(void *), void *argument)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    bool has_started = pthread_create(&thread, NULL, run, argument) == 0;
    if (has_started)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started;
}

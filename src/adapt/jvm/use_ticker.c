#include "adapt/jvm/use_ticker.h"

#include "record/own_use.h"

#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>

static void *tick(void *unused)
{
    prctl(PR_SET_NAME, "strandprof");
    for (struct spr_thread *thread; (thread = spr_self_as(ROLE_SERVICE));) {
        nanosleep(&(struct timespec){.tv_nsec = OWN_USE_PERIOD_NS}, NULL);
        spr_emit(thread, EVENT_TICK);
    }
    return unused;
}

void use_ticker_start(void)
{
    if (!spr_reads_own_use())
        return;
    /* The program's signals are for its own threads. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t ticker;
    if (pthread_create(&ticker, NULL, tick, NULL) == 0)
        pthread_detach(ticker);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

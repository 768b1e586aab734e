#include "adapt/jvm/use_ticker.h"

#include "base/background.h"
#include "record/own_use.h"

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
    if (spr_reads_own_use())
        background_start(tick, NULL);
}

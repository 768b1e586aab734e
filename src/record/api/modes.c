#include "record/api/modes.h"

#include "record/process.h"

#include <errno.h>
#include <stdlib.h>

static _Atomic int wanted;

void modes_set(enum region_mode mode, bool on)
{
    if (on)
        wanted |= (int)mode;
    else
        wanted &= ~(int)mode;
    /* Until what is published is the latest, whichever thread changed it. */
    int seen;
    do {
        seen = wanted;
        __atomic_store_n(&sp_regions_on, seen == MODE_DERIVE ? 0 : seen, __ATOMIC_SEQ_CST);
    } while (seen != wanted);
}

__attribute__((constructor)) static void follow_environment(void)
{
    int saved_errno = errno;
    modes_set(MODE_RECORD, spr_self());
    sp_log(secure_getenv("STRANDPROF_LOG"));
    errno = saved_errno;
}

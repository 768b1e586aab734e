#include "adapt/threads/names.h"

#include "adapt/libc/next.h"
#include "adapt/libc/paused_call.h"
#include "record/process.h"
#include "record/text.h"

#include <sys/prctl.h>

/* Starts ahead of every thread, since prctl renames one without our knowing. */
static atomic_uint renamings = 1;
static SPR_THREAD_LOCAL unsigned renamings_seen;

void thread_name_refresh(struct spr_thread *thread)
{
    if (renamings_seen == renamings || spr_has_withdrawn())
        return;
    renamings_seen = renamings;
    char name[17] = "";
    prctl(PR_GET_NAME, name);
    spr_name_thread(thread, name);
}

INTERPOSE(int, pthread_setname_np, (pthread_t target_thread, const char *name))
{
    int result = LIBC(pthread_setname_np)(target_thread, name);
    renamings++;
    struct spr_thread *thread = recorded_thread();
    if (thread && pthread_equal(target_thread, pthread_self()))
        thread_name_refresh(thread);
    return result;
}

/* tbb::task::suspend and resume. */
#include "adapt/libc/next.h"
#include "adapt/tbb/frames.h"

static const struct spr_site_kind suspend_site = {"suspend", ADDRESS_RETURN};
static const struct spr_site_kind resume_site = {"resume", ADDRESS_RETURN};

static atomic_bool has_suspended;

struct suspension {
    tbb_suspend_callback *callback;
    void *argument;
    struct tbb_visit *visit;
    uint32_t site;
};

/* The user's callback still runs as the task. The thread leaves this stack right after it. */
static void call_back(void *argument, struct tbb_suspend_point *point)
{
    const struct suspension *suspension = argument;
    suspension->callback(suspension->argument, point);
    suspension->visit->key = (uintptr_t)point;
    struct spr_thread *thread = spr_current;
    spr_pause(thread, suspension->site, PAUSE_WAIT);
    tbb_switch_stack(thread, NULL);
}

void tbb_suspend(tbb_suspend_callback *callback, void *argument)
{
    struct tbb_call call = TBB_CALL(suspend);
    if (!call.thread) {
        TBB_REAL(call.provider, suspend)(callback, argument);
        return;
    }
    has_suspended = true;
    TBB_VISIT(visit, call.thread);
    struct suspension suspension = {callback, argument, &visit, tbb_call_site(call, &suspend_site)};
    TBB_REAL(call.provider, suspend)(call_back, &suspension);
}

/* The library resumes a stack itself once the wait that was left on it is over. */
void tbb_resume(struct tbb_suspend_point *point)
{
    struct tbb_call call = TBB_CALL(resume);
    if (!call.thread || range_holds(call.provider->library, call.origin.caller)) {
        TBB_REAL(call.provider, resume)(point);
        return;
    }
    TBB_VISIT(visit, call.thread);
    spr_pause(call.thread, tbb_call_site(call, &resume_site), PAUSE_RUNTIME);
    spr_signal(call.thread, (uintptr_t)point, SIGNAL_REPLACE);
    TBB_REAL(call.provider, resume)(point);
}

/* The library also leaves a stack from inside a wait, to resume a task or to call a worker back to
 * its own stack. The waiting tasks leave with it, and the end of their visit brings them back. */
INTERPOSE(int, swapcontext, (ucontext_t *restrict from, const ucontext_t *restrict to))
{
    struct spr_thread *thread = spr_current;
    if (has_suspended && thread && thread->in_runtime)
        tbb_switch_stack(thread, NULL);
    return LIBC(swapcontext)(from, to);
}

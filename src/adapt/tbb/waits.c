/* Waiting for tasks, for a tbb::mutex, and at a concurrent_bounded_queue. */
#include "adapt/tbb/pipeline.h"
#include "adapt/tbb/proxy.h"
#include "record/process.h"

static const struct spr_site_kind wait_site = {"wait", ADDRESS_RETURN};
static const struct spr_site_kind lock_site = {"lock", ADDRESS_RETURN};
static const struct spr_site_kind queue_site = {"queue", ADDRESS_RETURN};

void tbb_execute_and_wait(struct tbb_task *task, struct tbb_context *task_context,
                          struct tbb_wait *wait, struct tbb_context *context)
{
    struct tbb_call call = TBB_CALL(execute_and_wait);
    if (!call.thread) {
        TBB_REAL(call.provider, execute_and_wait)(task, task_context, wait, context);
        return;
    }
    TBB_VISIT(visit, call.thread);
    visit.key = (uintptr_t)wait;
    visit.context = context;
    task = tbb_wrap(call, task, task_context, wait, tbb_take_pipeline_site());
    spr_emit_at_once(call.thread, (struct event){.code = EVENT_PAUSE, .operand = {0, PAUSE_WAIT}});
    TBB_REAL(call.provider, execute_and_wait)(task, task_context, wait, context);
}

void tbb_wait_for_tasks(struct tbb_wait *wait, struct tbb_context *context)
{
    struct tbb_call call = TBB_CALL(wait_for_tasks);
    if (!call.thread) {
        TBB_REAL(call.provider, wait_for_tasks)(wait, context);
        return;
    }
    TBB_VISIT(visit, call.thread);
    visit.key = (uintptr_t)wait;
    visit.context = context;
    if (!visit.was_in_runtime)
        spr_pause(call.thread, tbb_call_site(call, &wait_site), PAUSE_WAIT);
    TBB_REAL(call.provider, wait_for_tasks)(wait, context);
}

/* The library's own locks come here too, also from workers that have run no task yet. */
void tbb_wait_on_address(void *address, struct tbb_delegate *may_go_on, uintptr_t tag)
{
    struct tbb_call call = TBB_CALL_ON(wait_on_address, spr_current);
    if (!call.thread || call.thread->in_runtime ||
        range_holds(call.provider->library, call.origin.caller)) {
        TBB_REAL(call.provider, wait_on_address)(address, may_go_on, tag);
        return;
    }
    TBB_VISIT(visit, call.thread);
    spr_pause(call.thread, tbb_call_site(call, &lock_site), PAUSE_LOCK);
    TBB_REAL(call.provider, wait_on_address)(address, may_go_on, tag);
}

void tbb_wait_for_queue(void *monitors, size_t side, ptrdiff_t target,
                        struct tbb_delegate *must_wait)
{
    struct tbb_call call = TBB_CALL(wait_for_queue);
    if (!call.thread || call.thread->in_runtime) {
        TBB_REAL(call.provider, wait_for_queue)(monitors, side, target, must_wait);
        return;
    }
    spr_note(RECORDED_EDGES_UNSEEN,
             "oneTBB does not show who sent the items of a concurrent_bounded_queue.");
    TBB_VISIT(visit, call.thread);
    spr_pause(call.thread, tbb_call_site(call, &queue_site), PAUSE_WAIT);
    TBB_REAL(call.provider, wait_for_queue)(monitors, side, target, must_wait);
}

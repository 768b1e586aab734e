#include "adapt/tbb/frames.h"

SPR_THREAD_LOCAL struct tbb_stack tbb_stack;
atomic_bool tbb_contexts_are_keys;

uint32_t tbb_define_call_site(struct tbb_call call, uint64_t key, const struct spr_site_kind *kind,
                              struct spr_source source)
{
    return call_site_define(call.thread, call.origin, key, kind, source,
                            tbb_stack.top ? tbb_stack.top->stack : NULL);
}

/* These are never inlined: a caller might reuse the thread-local addresses of its last thread. */

__attribute__((noinline)) void tbb_frame_leave(struct tbb_frame *frame, enum event_code code)
{
    struct spr_thread *thread = spr_current;
    if (SPR_UNLIKELY(!thread))
        return;
    tbb_stack.top = frame->outer;
    tbb_stack.depth--;
    if (code == EVENT_END) {
        spr_stop_task(thread, EVENT_END, frame->was_in_runtime);
    } else {
        spr_stop_task(thread, EVENT_SUSPEND, frame->was_in_runtime);
        frame->suspensions++;
    }
}

void tbb_frame_end(struct tbb_frame *frame)
{
    tbb_frame_leave(frame, EVENT_END);
}

__attribute__((noinline)) void tbb_switch_stack(struct spr_thread *thread, struct tbb_frame *top)
{
    /* The frames that are left behind may be running elsewhere already, and are not touched. */
    for (; tbb_stack.depth; tbb_stack.depth--)
        spr_stop_task(thread, EVENT_SUSPEND, true);
    tbb_stack.top = top;

    struct tbb_frame *bottom = NULL;
    for (struct tbb_frame *frame = top; frame; frame = frame->outer) {
        frame->inner = bottom;
        bottom = frame;
    }
    for (struct tbb_frame *frame = bottom; frame; frame = frame->inner, tbb_stack.depth++) {
        frame->suspensions++;
        spr_start_task(thread, EVENT_RESUME, frame->id, frame->suspensions % SUSPENSION_MODULUS, 0);
        spr_emit_at_once(thread, (struct event){.code = EVENT_PAUSE, .operand = {0, PAUSE_WAIT}});
        thread->in_runtime = true;
    }
}

__attribute__((noinline)) void tbb_visit_end(const struct tbb_visit *visit)
{
    struct spr_thread *thread = spr_self_as(ROLE_WORKER);
    if (SPR_UNLIKELY(!thread))
        return;
    if (SPR_UNLIKELY(tbb_stack.top != visit->top))
        tbb_switch_stack(thread, visit->top);
    if (visit->key)
        spr_await(thread, visit->key, AWAIT_CONSUME);
    /* A task that shares the context would wait for itself. */
    if (SPR_UNLIKELY(atomic_load_explicit(&tbb_contexts_are_keys, memory_order_relaxed)) &&
        visit->context && !(visit->top && visit->top->context == visit->context))
        spr_await(thread, (uintptr_t)visit->context, AWAIT_CONSUME);
    if (!visit->was_in_runtime)
        spr_continue(thread, EVENT_CONTINUE);
}

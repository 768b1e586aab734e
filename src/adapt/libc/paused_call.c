#include "adapt/libc/paused_call.h"

static void go_on(void *thread)
{
    spr_continue(thread, EVENT_CONTINUE);
}

void paused_call_begin_at(struct paused_call *call, struct spr_thread *thread, uint32_t site,
                          enum pause_reason reason)
{
    call->thread = thread && !thread->in_runtime ? thread : NULL;
    if (!call->thread)
        return;
    spr_pause(thread, site, reason);
    _pthread_cleanup_push(&call->cleanup, go_on, thread);
}

void paused_call_begin(struct paused_call *call, struct spr_thread *thread, const void *caller,
                       const struct spr_site_kind *kind, enum pause_reason reason)
{
    bool pauses = thread && !thread->in_runtime;
    paused_call_begin_at(call, thread, pauses ? spr_site(thread, caller, kind) : 0, reason);
}

void paused_call_end(struct paused_call *call)
{
    if (call->thread)
        _pthread_cleanup_pop(&call->cleanup, true);
}

#include "adapt/threads/waits.h"

#include "adapt/threads/doubts.h"
#include "adapt/threads/life.h"
#include "adapt/threads/names.h"

/* The stack is searched only where it must be, because that is not safe in a signal handler. */
static uint32_t site_of(struct spr_thread *thread, struct call_origin origin,
                        const struct spr_site_kind *kind)
{
    if (!thread)
        return 0;
    return code_owner(origin.caller) == OWNER_CXX_LIBRARY ? call_site(thread, origin, kind)
                                                          : spr_site(thread, origin.caller, kind);
}

void wait_begin(struct paused_call *call, struct spr_thread *thread, struct call_origin origin,
                const struct spr_site_kind *kind)
{
    paused_call_begin_at(call, thread, site_of(thread, origin, kind), PAUSE_WAIT);
    if (!thread)
        return;
    thread_name_refresh(thread);
    if (thread_is_task())
        doubts_meet_plain_thread();
}

void wake_begin(struct paused_call *call, struct spr_thread *thread, struct call_origin origin,
                const struct spr_site_kind *kind, const void *object, enum signal_mode mode)
{
    paused_call_begin_at(call, thread, site_of(thread, origin, kind), PAUSE_RUNTIME);
    if (thread)
        spr_signal(thread, (uintptr_t)object, mode);
}

void object_forget(struct spr_thread *thread, const void *object)
{
    if (thread)
        spr_signal(thread, (uintptr_t)object, SIGNAL_FORGET);
}

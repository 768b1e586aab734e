#include "adapt/threads/waits.h"

#include "adapt/threads/call_site.h"
#include "adapt/threads/doubts.h"
#include "adapt/threads/life.h"
#include "adapt/threads/names.h"

void wait_begin(struct paused_call *call, struct spr_thread *thread, const void *caller,
                const struct spr_site_kind *kind)
{
    paused_call_begin_at(call, thread, call_site(thread, caller, kind), PAUSE_WAIT);
    if (!thread)
        return;
    thread_name_refresh(thread);
    if (thread_is_task())
        doubts_meet_plain_thread();
}

void wake_begin(struct paused_call *call, struct spr_thread *thread, const void *caller,
                const struct spr_site_kind *kind, const void *object, enum signal_mode mode)
{
    paused_call_begin_at(call, thread, call_site(thread, caller, kind), PAUSE_RUNTIME);
    if (thread)
        spr_signal(thread, (uintptr_t)object, mode);
}

void object_forget(struct spr_thread *thread, const void *object)
{
    if (thread)
        spr_signal(thread, (uintptr_t)object, SIGNAL_FORGET);
}

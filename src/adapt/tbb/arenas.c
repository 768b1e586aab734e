/* task_arena::execute runs the caller's function in place, or on another thread if the arena is
 * full. Either way, entering and leaving the arena is not work. */
#include "adapt/tbb/frames.h"

static const struct spr_site_kind arena_site = {"arena", ADDRESS_RETURN};

struct arena_delegate {
    struct tbb_delegate header;
    const struct tbb_delegate *real;
    const struct spr_thread *thread;
    const struct tbb_frame *top;
    uint32_t site;
};

static uint64_t start_key(const struct arena_delegate *delegate)
{
    return (uintptr_t)delegate;
}

static uint64_t end_key(const struct arena_delegate *delegate)
{
    return (uintptr_t)delegate + 1;
}

__attribute__((noinline)) static void pause_again(const struct arena_delegate *const *delegate)
{
    struct spr_thread *thread = spr_current;
    if (thread)
        spr_pause(thread, (*delegate)->site, PAUSE_RUNTIME);
}

static bool call_in_place(struct spr_thread *thread, const struct arena_delegate *delegate)
{
    __attribute__((cleanup(pause_again))) const struct arena_delegate *running = delegate;
    spr_emit(thread, EVENT_SIGNAL, start_key(delegate), SIGNAL_FORGET, 0);
    spr_continue(thread, EVENT_CONTINUE);
    return running->real->methods->call(running->real);
}

static bool call_as_task(struct spr_thread *thread, const struct arena_delegate *delegate)
{
    uint64_t key = end_key(delegate);
    __attribute__((cleanup(tbb_frame_end))) struct tbb_frame frame = {
        .stack = __builtin_frame_address(0)};
    spr_emit(thread, EVENT_ENROLL, key, spr_take_ticket(key));
    frame.id = spr_create(thread, delegate->site, CREATE_INDEPENDENT | CREATE_COUNTED);
    tbb_frame_enter(thread, &frame);
    spr_await(thread, start_key(delegate), AWAIT_CONSUME);
    return delegate->real->methods->call(delegate->real);
}

static bool call_delegate(const struct tbb_delegate *header)
{
    const struct arena_delegate *delegate = (const struct arena_delegate *)header;
    struct spr_thread *thread = spr_self_as(ROLE_WORKER);
    if (!thread)
        return delegate->real->methods->call(delegate->real);
    return thread == delegate->thread && tbb_stack.top == delegate->top
               ? call_in_place(thread, delegate)
               : call_as_task(thread, delegate);
}

void tbb_execute_in_arena(struct tbb_arena *arena, const struct tbb_delegate *real)
{
    static const struct tbb_delegate_methods methods = {call_delegate};
    struct tbb_call call = TBB_CALL(execute_in_arena);
    if (!call.thread || call.thread->in_runtime) {
        TBB_REAL(call.provider, execute_in_arena)(arena, real);
        return;
    }
    struct arena_delegate delegate = {
        {&methods}, real, call.thread, tbb_stack.top, tbb_call_site(call, &arena_site)};
    TBB_VISIT(visit, call.thread);
    visit.key = end_key(&delegate);
    spr_pause(call.thread, delegate.site, PAUSE_WAIT);
    spr_signal(call.thread, start_key(&delegate), SIGNAL_REPLACE);
    TBB_REAL(call.provider, execute_in_arena)(arena, &delegate.header);
}

/* Barriers, explicit and implied, and `single`. */
#include "adapt/openmp/gomp/runtime.h"
#include "record/process.h"

static void arrive(struct gomp_call call)
{
    gomp_pause(call, &barrier_site, PAUSE_WAIT);
    if (call.thread)
        gomp_check_skipped_single(call.thread);
}

#define BARRIER(name)                                                                              \
    INTERPOSE(void, name, (void))                                                                  \
    {                                                                                              \
        struct gomp_call call = GOMP_CALL(name);                                                   \
        arrive(call);                                                                              \
        REAL(call.provider, name)();                                                               \
        gomp_continue(call, EVENT_BARRIER);                                                        \
    }

/* A cancelled barrier lets members go without waiting for the rest. */
static bool depart(struct gomp_call call, bool cancelled)
{
    if (cancelled)
        gomp_continue(call, EVENT_LOOP_END);
    else
        gomp_continue(call, EVENT_BARRIER);
    return cancelled;
}

#define CANCELLABLE_BARRIER(name)                                                                  \
    INTERPOSE(bool, name, (void))                                                                  \
    {                                                                                              \
        struct gomp_call call = GOMP_CALL(name);                                                   \
        arrive(call);                                                                              \
        return depart(call, REAL(call.provider, name)());                                          \
    }

BARRIER(GOMP_barrier)
BARRIER(GOMP_loop_end)
BARRIER(GOMP_sections_end)
CANCELLABLE_BARRIER(GOMP_barrier_cancel)
CANCELLABLE_BARRIER(GOMP_loop_end_cancel)
CANCELLABLE_BARRIER(GOMP_sections_end_cancel)

INTERPOSE(void, GOMP_workshare_task_reduction_unregister, (bool cancelled))
{
    struct gomp_call call = GOMP_CALL(GOMP_workshare_task_reduction_unregister);
    arrive(call);
    REAL(call.provider, GOMP_workshare_task_reduction_unregister)(cancelled);
    depart(call, cancelled);
}

INTERPOSE(bool, GOMP_cancel, (int construct, bool wanted))
{
    struct gomp_call call = GOMP_CALL(GOMP_cancel);
    bool cancelled = REAL(call.provider, GOMP_cancel)(construct, wanted);
    if (cancelled && call.thread)
        note_cancellation();
    return cancelled;
}

/* gcc marks no end of a `single`, so it is taken to last until the next barrier or loop. With
 * `nowait`, a static loop may come between, which the members that passed it by can tell. */
void gomp_check_skipped_single(const struct spr_thread *thread)
{
    enum {
        GAPS_OF_REAL_WORK = 25
    };
    struct team_member *member = current_member();
    if (member->skipped_single_ticks &&
        (int64_t)(thread->last_ticks - member->skipped_single_ticks) >
            (int64_t)thread->gap_ticks * GAPS_OF_REAL_WORK)
        spr_note(RECORDED_ALWAYS_DIVISIBLE, "single nowait");
    member->skipped_single_ticks = 0;
}

static void start_single(struct gomp_call call, bool chosen)
{
    if (!call.thread)
        return;
    if (chosen)
        set_divisible(call.thread, spr_site(call.thread, call.caller, &single_site), false);
    else if (!current_member()->skipped_single_ticks)
        current_member()->skipped_single_ticks = clock_read_ticks(call.thread->use_processor_clock);
}

INTERPOSE(bool, GOMP_single_start, (void))
{
    struct gomp_call call = GOMP_CALL(GOMP_single_start);
    bool chosen = REAL(call.provider, GOMP_single_start)();
    start_single(call, chosen);
    return chosen;
}

/* With copyprivate, the others wait here for the chosen member to reach the call below. */
INTERPOSE(void *, GOMP_single_copy_start, (void))
{
    struct gomp_call call = GOMP_CALL(GOMP_single_copy_start);
    arrive(call);
    void *copied = REAL(call.provider, GOMP_single_copy_start)();
    depart(call, !copied);
    if (!copied)
        start_single(call, true);
    return copied;
}

INTERPOSE(void, GOMP_single_copy_end, (void *data))
{
    struct gomp_call call = GOMP_CALL(GOMP_single_copy_end);
    arrive(call);
    REAL(call.provider, GOMP_single_copy_end)(data);
    gomp_continue(call, EVENT_BARRIER);
}

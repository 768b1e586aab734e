#include "load/replay/rank_calls.h"

#include "load/replay/gates.h"
#include "load/replay/messages.h"
#include "load/replay/regions.h"
#include "load/replay/rounds.h"
#include "load/replay/strands.h"

void offer_add(struct replay *replay, struct offer *offer, const struct cursor *cursor)
{
    if (!offer->gate)
        offer->gate = gate_new(replay);
    replay->sink->follow(replay->sink, gate_point(offer->gate), task_point(cursor->task));
    offer->time_ns = max_i64(offer->time_ns, cursor->now_ns);
}

void offer_take(struct replay *replay, struct cursor *cursor, struct offer offer)
{
    gate_follow(replay, cursor->task, offer.gate);
    cursor->call.ready_ns = max_i64(cursor->call.ready_ns, offer.time_ns);
}

static void open_call(struct cursor *cursor)
{
    struct rank_call *call = &cursor->call;
    call->is_open = true;
    call->counted_until_ns = cursor->now_ns;
    call->spun_ns = cursor->on_cpu_ns[ACTIVITY_WAIT];
    call->absent_ns = cursor->off_cpu_ns[ACTIVITY_WAIT] - cursor->lag_ns;
    call->round = call->needs.count = call->met_needs = 0;
}

void close_call(struct replay *replay, struct cursor *cursor, bool finished)
{
    struct rank_call *call = &cursor->call;
    if (!call->is_open)
        return;
    call->is_open = false;
    close_slice(replay, cursor, call->slice, cursor->now_ns, finished);
    struct thread *thread = &replay->trace->threads.items[cursor->thread];
    *(call->sets_up ? &thread->setup_ns : &thread->communication_ns) +=
        cursor->now_ns - call->counted_until_ns;
    if (!call->sets_up)
        thread->absent_ns += call_absent_ns(cursor);
    /* None of it was spent on scheduling the next strand. */
    cursor->strand.lead_ns += cursor->on_cpu_ns[ACTIVITY_WAIT] - call->spun_ns;
}

bool on_call(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    close_call(replay, cursor, false);
    site_id site = recorded_site(cursor, event->operand[0]);
    pause_task(replay, cursor, site, ACTIVITY_WAIT);
    slice_id parent = innermost_slice(replay, task_at(replay, cursor->task));
    cursor->call.slice = open_slice(replay, cursor, site, parent, SLICE_REGION);
    cursor->call.sets_up = event->operand[1] == CALL_SETS_UP;
    /* A wait begins with the first of the polls that came to nothing. */
    if (!cursor->call.polls || cursor->call.needs.count)
        cursor->call.begin_ns = cursor->now_ns;
    cursor->call.polls = event->operand[1] == CALL_POLLS;
    if (site && (cursor->call.sets_up || cursor->call.polls)) {
        vector_cover(&replay->trace->job.call_kinds, site);
        replay->trace->job.call_kinds.items[site] =
            cursor->call.polls ? CALL_KIND_POLL : CALL_KIND_SETUP;
    }
    open_call(cursor);
    return true;
}

/* The strand that the return opened has no length yet, and is dropped. */
bool on_call_again(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)event;
    struct rank_call *call = &cursor->call;
    if (call->is_open || cursor->activity != ACTIVITY_WORK ||
        cursor->strand.work_ns != cursor->on_cpu_ns[ACTIVITY_WORK])
        return true;
    cursor->activity = ACTIVITY_WAIT;
    if (call->slice >= replay->trace->slices.count ||
        replay->trace->slices.thread[call->slice] != cursor->thread)
        call->slice = NO_ID;
    cursor->depth += call->slice != NO_ID;
    open_call(cursor);
    return true;
}

/* The call is drawn out until its messages have been sent, so that none runs backwards. */
static void keep_up_with_job(struct cursor *cursor)
{
    struct replay_process *process = cursor->process;
    int64_t own_ns = cursor->now_ns - cursor->lag_ns - process->first_ns;
    double drift = process->input->index->drift;
    if (drift && own_ns > process->drifted_until_ns) {
        process->lag_ns += (int64_t)(drift * (double)own_ns) -
                           (int64_t)(drift * (double)process->drifted_until_ns);
        process->drifted_until_ns = own_ns;
    }
    catch_up(cursor);
    int64_t early_ns = max_i64(cursor->call.ready_ns - cursor->now_ns, 0);
    process->lag_ns = min_i64(process->lag_ns + early_ns, INT64_C(1) << 60);
    catch_up(cursor);
}

bool on_return(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)event;
    struct rank_call *call = &cursor->call;
    if (call->is_open) {
        for (; call->met_needs < call->needs.count; call->met_needs++) {
            struct need *need = &call->needs.items[call->met_needs];
            if (!(need->steps ? message_meet_need : round_meet_need)(replay, cursor, need))
                return false;
        }
        if (call->is_inherited)
            edges_doubt(replay, cursor);
        call->is_inherited = false;
        keep_up_with_job(cursor);
        VECTOR_EACH(need, &call->needs)
            if (need->steps & MESSAGE_SENT)
                message_end_send(replay, cursor, need->key);
        close_call(replay, cursor, true);
    }
    continue_task(replay, cursor);
    return true;
}

#include "load/replay/gates.h"

#include "load/replay/tasks.h"
#include "load/replay/waits.h"

gate_id gate_new(struct replay *replay)
{
    gate_id gate = pool_take(&replay->gates);
    *gate_at(replay, gate) = (struct gate){.references = 1};
    return gate;
}

void gate_release(struct replay *replay, gate_id gate)
{
    while (gate && --gate_at(replay, gate)->references == 0) {
        struct gate freed = *gate_at(replay, gate);
        replay->sink->clear(replay->sink, gate_point(gate));
        pool_return(&replay->gates, gate);
        if (freed.task)
            task_discard(replay, freed.task);
        gate = freed.next;
    }
}

static gate_id final_heir(const struct replay *replay, gate_id gate)
{
    while (gate_at(replay, gate)->forward)
        gate = gate_at(replay, gate)->forward;
    return gate;
}

void gate_leave(struct replay *replay, gate_id gate, point_id point)
{
    if (gate && point)
        replay->sink->follow(replay->sink, gate_point(final_heir(replay, gate)), point);
    while (gate) {
        struct gate *state = gate_at(replay, gate);
        gate_id heir = 0;
        state->pending--;
        if (state->watched && state->pending <= state->unbegun + state->abandoned) {
            state->watched = false;
            wake_waiters(replay, wait_key(WAIT_GATE, gate));
        }
        if (!state->pending) {
            heir = state->forward;
            state->forward = 0;
        }
        gate_release(replay, gate);
        gate = heir;
    }
}

void gate_forward(struct replay *replay, gate_id gate, gate_id heir)
{
    if (!gate || !heir)
        return;
    replay->sink->absorb(replay->sink, gate_point(final_heir(replay, heir)), gate_point(gate));
    if (gate_at(replay, gate)->pending)
        gate_at(replay, gate)->forward = gate_enter(replay, heir);
}

bool gate_holds_up(struct replay *replay, struct cursor *cursor, gate_id gate)
{
    if (!gate || gate_at(replay, gate)->pending <= gate_at(replay, gate)->abandoned)
        return false;
    struct gate *state = gate_at(replay, gate);
    state->watched = true;
    if (must_wait(replay, cursor, wait_key(WAIT_GATE, gate),
                  state->pending <= state->unbegun ? EXCUSE_UNBEGUN : EXCUSE_NONE))
        return true;
    /* An event with several gates comes back here after it has waited at the next. */
    state->abandoned = state->pending;
    return false;
}

void gate_follow(struct replay *replay, task_handle task, gate_id gate)
{
    if (gate)
        replay->sink->follow(replay->sink, task_point(task), gate_point(gate));
}

void gate_empty_into(struct replay *replay, task_handle task, gate_id gate)
{
    if (gate)
        replay->sink->absorb(replay->sink, task_point(task), gate_point(gate));
}

link_id link_push(struct replay *replay, link_id list, gate_id gate)
{
    if (!gate)
        return list;
    link_id link = pool_take(&replay->links);
    replay->links.items[link] = (struct link){gate, list};
    return link;
}

gate_id link_pop(struct replay *replay, link_id *list)
{
    struct link first = replay->links.items[*list];
    pool_return(&replay->links, *list);
    *list = first.next;
    return first.gate;
}

#include "load/replay/signals.h"

#include "load/replay/gates.h"
#include "load/replay/tasks.h"
#include "load/replay/waits.h"

static uint64_t ticket_wait_key(const struct cursor *cursor, unsigned lane, uint64_t ticket)
{
    return wait_key(WAIT_TICKET,
                    hash_combine(cursor->process->id, ticket << TICKET_LANE_BITS | lane));
}

static bool ticket_holds_up(struct replay *replay, struct cursor *cursor, uint64_t key,
                            uint64_t ticket)
{
    if (!ticket)
        return false;
    struct replay_process *process = cursor->process;
    if (!process->last_tickets)
        process->last_tickets = memory_zeroed(1 << TICKET_LANE_BITS, sizeof(uint64_t));
    unsigned lane = ticket_lane(key);
    uint64_t *last = &process->last_tickets[lane];
    /* A thread that was stopped at exit may have taken a ticket and not written it. */
    if (ticket > *last + 1 &&
        must_wait(replay, cursor, ticket_wait_key(cursor, lane, ticket), EXCUSE_OPTIONAL))
        return true;
    if (ticket > *last) {
        *last = ticket;
        wake(replay, ticket_wait_key(cursor, lane, ticket + 1));
    }
    return false;
}

static uint64_t object_key(const struct cursor *cursor, uint64_t key, uint64_t mode)
{
    return hash_combine(mode & SYNC_SHARED ? NO_ID : cursor->process->id, key);
}

static struct sync_object *object_for(struct replay *replay, uint64_t key)
{
    uint32_t index = map_get(&replay->object_by_key, key);
    if (!index) {
        index = pool_take(&replay->objects);
        replay->objects.items[index] = (struct sync_object){0};
        map_put(&replay->object_by_key, key, index);
    }
    return &replay->objects.items[index];
}

static void drop_if_empty(struct replay *replay, uint64_t key, const struct sync_object *object)
{
    if (!object->gate && !object->queue_head && !object->promised)
        pool_return(&replay->objects, map_take(&replay->object_by_key, key));
}

static gate_id object_gate(struct replay *replay, struct sync_object *object)
{
    if (!object->gate)
        object->gate = gate_new(replay);
    return object->gate;
}

static void clear_gate(struct replay *replay, struct sync_object *object)
{
    gate_release(replay, object->gate);
    object->gate = 0;
}

static void keep_promise(struct replay *replay, struct sync_object *object, point_id point)
{
    gate_id promised = object->promised;
    task_handle ended = gate_at(replay, promised)->task;
    object->promised = 0;
    gate_leave(replay, promised, point);
    if (ended)
        task_complete(replay, ended);
}

static void enqueue(struct replay *replay, struct sync_object *object, point_id point)
{
    gate_id gate = gate_new(replay);
    replay->sink->follow(replay->sink, gate_point(gate), point);
    link_id link = link_push(replay, 0, gate);
    if (object->queue_head)
        replay->links.items[object->queue_tail].next = link;
    else
        object->queue_head = link;
    object->queue_tail = link;
}

bool on_signal(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    if (ticket_holds_up(replay, cursor, event->operand[0], event->operand[2]))
        return false;
    uint64_t key = object_key(cursor, event->operand[0], event->operand[1]);
    uint64_t mode = event->operand[1] % SYNC_SHARED;
    struct sync_object *object = object_for(replay, key);
    point_id point = task_point(cursor->task);

    if (mode == SIGNAL_REPLACE || mode == SIGNAL_FORGET)
        clear_gate(replay, object);
    if (mode == SIGNAL_FORGET) {
        while (object->queue_head)
            gate_release(replay, link_pop(replay, &object->queue_head));
    } else if (mode == SIGNAL_QUEUE && object->promised) {
        keep_promise(replay, object, point);
    } else if (mode == SIGNAL_QUEUE) {
        enqueue(replay, object, point);
        wake(replay, wait_key(WAIT_QUEUE, key));
    } else {
        replay->sink->follow(replay->sink, gate_point(object_gate(replay, object)), point);
    }
    if (mode == SIGNAL_ARRIVE) {
        struct live_task *task = task_at(replay, cursor->task);
        gate_release(replay, task->round);
        task->round = gate_retain(replay, object->gate);
    }
    drop_if_empty(replay, key, object);
    return true;
}

/* With a ticket, all earlier signals are in, so an empty queue means that none was needed. */
static bool dequeue(struct replay *replay, struct cursor *cursor, uint64_t key,
                    const struct event *event)
{
    struct sync_object *object = object_for(replay, key);
    if (!object->queue_head) {
        bool has_ticket = event->operand[2];
        /* Thousands of ranks would each have to be told that nobody signals their start. */
        bool is_start = cursor->process->input->is_launched && event->operand[1] & SYNC_SHARED &&
                        !(event->operand[1] & SYNC_REAPS);
        if (!has_ticket && !is_start &&
            must_wait(replay, cursor, wait_key(WAIT_QUEUE, key), EXCUSE_OPTIONAL))
            return false;
        replay->trace->damage.unrecorded_children += !!(event->operand[1] & SYNC_REAPS);
        return true;
    }
    if (event->operand[1] % SYNC_SHARED == AWAIT_PEEK) {
        gate_follow(replay, cursor->task, replay->links.items[object->queue_head].gate);
        return true;
    }
    gate_id gate = link_pop(replay, &object->queue_head);
    gate_empty_into(replay, cursor->task, gate);
    gate_release(replay, gate);
    return true;
}

/* The first to depart ends the round: whoever arrives after that is in the next. */
static void depart(struct replay *replay, task_handle handle, struct sync_object *object)
{
    struct live_task *task = task_at(replay, handle);
    if (object->gate == task->round)
        clear_gate(replay, object);
    gate_follow(replay, handle, task->round);
    gate_release(replay, task->round);
    task->round = 0;
}

/* A task may release its waiter just before it ends, and the process may exit in between. */
static void excuse_cut_short(struct replay *replay, gate_id gate)
{
    if (gate) {
        replay->trace->damage.unfinished_tasks -= gate_at(replay, gate)->cut_short;
        gate_at(replay, gate)->cut_short = 0;
    }
}

bool on_await(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    if (ticket_holds_up(replay, cursor, event->operand[0], event->operand[2]))
        return false;
    uint64_t key = object_key(cursor, event->operand[0], event->operand[1]);
    uint64_t mode = event->operand[1] % SYNC_SHARED;
    struct sync_object *object = object_for(replay, key);
    if (mode == AWAIT_DEQUEUE || mode == AWAIT_PEEK) {
        if (!dequeue(replay, cursor, key, event))
            return false;
    } else if (mode == AWAIT_DEPART) {
        depart(replay, cursor->task, object);
    } else {
        /* The gate is set aside, since later operations on the key go on while this one waits. */
        if (!cursor->awaited) {
            cursor->awaited = gate_retain(replay, object->gate);
            if (mode == AWAIT_CONSUME)
                clear_gate(replay, object);
        }
        if (gate_holds_up(replay, cursor, cursor->awaited))
            return false;
        gate_follow(replay, cursor->task, cursor->awaited);
        excuse_cut_short(replay, cursor->awaited);
        gate_release(replay, cursor->awaited);
        cursor->awaited = 0;
    }
    drop_if_empty(replay, key, object);
    return true;
}

bool on_follows(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    if (!event->operand[0])
        return cursor->next_created.ignores_creator = true;
    uint64_t key = object_key(cursor, event->operand[0], 0);
    struct sync_object *object = object_for(replay, key);
    if (object->queue_head) {
        gate_id signal = gate_retain(replay, replay->links.items[object->queue_head].gate);
        cursor->next_created.waits_for = link_push(replay, cursor->next_created.waits_for, signal);
        cursor->next_created.ignores_creator = true;
    } else if (must_wait(replay, cursor, wait_key(WAIT_QUEUE, key), EXCUSE_OPTIONAL)) {
        return false;
    }
    drop_if_empty(replay, key, object);
    return true;
}

bool on_enroll(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    if (ticket_holds_up(replay, cursor, event->operand[0], event->operand[1]))
        return false;
    link_id own = task_at(replay, cursor->task)->leaves;
    gate_id gate = own ? replay->links.items[own].gate : 0;
    if (event->operand[0])
        gate = object_gate(replay, object_for(replay, object_key(cursor, event->operand[0], 0)));
    cursor->next_created.leaves =
        link_push(replay, cursor->next_created.leaves, gate_enter(replay, gate));
    return true;
}

bool on_detach(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    if (ticket_holds_up(replay, cursor, event->operand[0], event->operand[1]))
        return false;
    uint64_t key = object_key(cursor, event->operand[0], 0);
    struct sync_object *object = object_for(replay, key);
    struct live_task *task = task_at(replay, cursor->task);
    if (!task->detach_gate && object->queue_head) {
        task->detach_gate = link_pop(replay, &object->queue_head);
    } else if (!task->detach_gate && !object->promised) {
        task->detach_gate = gate_new(replay);
        object->promised = gate_enter(replay, task->detach_gate);
    }
    drop_if_empty(replay, key, object);
    return true;
}

#include "load/replay/dependences.h"

#include "load/replay/gates.h"

/* Stands for all memory. Recorded addresses are moved up by one to make room for it. */
enum {
    EVERY_ADDRESS = 0
};

static struct dependence *dependence_at(const struct replay *replay, uint32_t index)
{
    return &replay->dependences.items[index];
}

static uint32_t find(const struct replay *replay, task_handle parent, uint64_t address)
{
    return map_get(&replay->dependence_by_key, hash_combine(parent, address));
}

static struct dependence *find_or_add(struct replay *replay, task_handle parent, uint64_t address)
{
    uint32_t index = find(replay, parent, address);
    if (index)
        return dependence_at(replay, index);
    uint32_t everything = find(replay, parent, EVERY_ADDRESS);
    gate_id writer = everything ? dependence_at(replay, everything)->current : 0;

    struct live_task *task = task_at(replay, parent);
    index = pool_take(&replay->dependences);
    *dependence_at(replay, index) = (struct dependence){
        .key = hash_combine(parent, address),
        .mode = DEPEND_WRITE,
        .current = gate_retain(replay, writer),
        .next = task->dependences,
    };
    task->dependences = index;
    map_put(&replay->dependence_by_key, dependence_at(replay, index)->key, index);
    return dependence_at(replay, index);
}

static void forget_first(struct replay *replay, struct live_task *task)
{
    struct dependence forgotten = *dependence_at(replay, task->dependences);
    map_take(&replay->dependence_by_key, forgotten.key);
    gate_release(replay, forgotten.earlier);
    gate_release(replay, forgotten.current);
    pool_return(&replay->dependences, task->dependences);
    task->dependences = forgotten.next;
}

void forget_dependences(struct replay *replay, struct live_task *task)
{
    while (task->dependences)
        forget_first(replay, task);
}

static bool conflicts(const struct dependence *dependence, enum dependence_mode mode)
{
    return mode == DEPEND_WRITE || mode != dependence->mode;
}

static void wait_for(struct replay *replay, struct cursor *cursor, gate_id gate)
{
    cursor->next_created.waits_for =
        link_push(replay, cursor->next_created.waits_for, gate_retain(replay, gate));
}

/* A task that names an address twice must not wait for itself. Returns whether it had entered. */
static bool withdraw(struct replay *replay, struct cursor *cursor, gate_id gate)
{
    if (!gate || gate_at(replay, gate)->last_entrant != (uint32_t)cursor->next_task)
        return false;
    for (link_id *link = &cursor->next_created.leaves; *link;
         link = &replay->links.items[*link].next) {
        if (replay->links.items[*link].gate == gate) {
            gate_leave(replay, link_pop(replay, link), 0);
            return true;
        }
    }
    return false;
}

static void add_use(struct replay *replay, struct cursor *cursor, uint64_t address,
                    enum dependence_mode mode)
{
    struct dependence *dependence = find_or_add(replay, cursor->task, address);
    if (withdraw(replay, cursor, dependence->current) && mode != dependence->mode)
        mode = DEPEND_WRITE;
    if (conflicts(dependence, mode)) {
        gate_release(replay, dependence->earlier);
        dependence->earlier = dependence->current;
        dependence->current = gate_new(replay);
        dependence->mode = mode;
    }
    wait_for(replay, cursor, dependence->earlier);
    gate_at(replay, dependence->current)->last_entrant = (uint32_t)cursor->next_task;
    cursor->next_created.leaves =
        link_push(replay, cursor->next_created.leaves, gate_enter(replay, dependence->current));
}

static void add_use_of_everything(struct replay *replay, struct cursor *cursor)
{
    struct live_task *parent = task_at(replay, cursor->task);
    for (uint32_t index = parent->dependences; index; index = dependence_at(replay, index)->next) {
        withdraw(replay, cursor, dependence_at(replay, index)->current);
        wait_for(replay, cursor, dependence_at(replay, index)->current);
    }
    forget_dependences(replay, parent);
    add_use(replay, cursor, EVERY_ADDRESS, DEPEND_WRITE);
}

bool on_depend(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    if (event->operand[1] >= DEPEND_WRITE_ALL)
        add_use_of_everything(replay, cursor);
    else
        add_use(replay, cursor, event->operand[0] + 1, (enum dependence_mode)event->operand[1]);
    return true;
}

static bool holds_up(struct replay *replay, struct cursor *cursor, gate_id gate)
{
    if (gate_holds_up(replay, cursor, gate))
        return true;
    gate_follow(replay, cursor->task, gate);
    return false;
}

bool on_await_dependence(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    if (event->operand[1] < DEPEND_WRITE_ALL) {
        const struct dependence *found = find_or_add(replay, cursor->task, event->operand[0] + 1);
        bool conflict = conflicts(found, (enum dependence_mode)event->operand[1]);
        return !holds_up(replay, cursor, conflict ? found->current : found->earlier);
    }
    struct live_task *task = task_at(replay, cursor->task);
    while (task->dependences) {
        if (holds_up(replay, cursor, dependence_at(replay, task->dependences)->current))
            return false;
        forget_first(replay, task);
    }
    return true;
}

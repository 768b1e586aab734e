#include "load/replay/joins.h"

#include "load/replay/dependences.h"
#include "load/replay/gates.h"
#include "load/replay/regions.h"
#include "load/replay/strands.h"
#include "load/replay/tasks.h"

static void open_scope(struct replay *replay, struct live_task *task)
{
    gate_id scope = gate_new(replay);
    gate_at(replay, scope)->next = task->scope;
    task->scope = scope;
    task->own_scopes++;
}

static void close_scope(struct replay *replay, struct live_task *task)
{
    gate_id scope = task->scope;
    task->scope = gate_retain(replay, gate_at(replay, scope)->next);
    task->own_scopes--;
    gate_release(replay, scope);
}

void bequeath_descendants(struct replay *replay, struct live_task *task)
{
    if (!task->is_plumbing)
        gate_forward(replay, task->children, task->scope);
    gate_release(replay, task->children);
    while (task->own_scopes && !task->is_plumbing) {
        gate_forward(replay, task->scope, gate_at(replay, task->scope)->next);
        close_scope(replay, task);
    }
}

void share_parents_gates(struct replay *replay, struct live_task *task)
{
    gate_release(replay, task->children);
    task->children = gate_retain(replay, task->parent_gate);
    task->own_scopes = task->group_gate ? 1 : 0;
}

static bool children_hold_up(struct replay *replay, struct cursor *cursor)
{
    struct live_task *task = task_at(replay, cursor->task);
    if (gate_holds_up(replay, cursor, task->children))
        return true;
    gate_empty_into(replay, cursor->task, task->children);
    gate_release(replay, task->children);
    task->children = 0;
    if (task->dependences)
        forget_dependences(replay, task);
    return false;
}

/* Adapters pause before a wait. If one did not, the strand must still end before the join. */
static void pause_for_join(struct replay *replay, struct cursor *cursor)
{
    if (cursor->activity == ACTIVITY_WORK)
        pause_task(replay, cursor, 0, ACTIVITY_WAIT);
}

bool on_join_children(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)event;
    pause_for_join(replay, cursor);
    if (children_hold_up(replay, cursor))
        return false;
    continue_task(replay, cursor);
    return true;
}

bool on_group_begin(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)event;
    open_scope(replay, task_at(replay, cursor->task));
    return true;
}

bool on_group_end(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)event;
    pause_for_join(replay, cursor);
    struct live_task *task = task_at(replay, cursor->task);
    if (task->own_scopes) {
        if (gate_holds_up(replay, cursor, task->scope))
            return false;
        gate_empty_into(replay, cursor->task, task->scope);
        close_scope(replay, task);
    }
    continue_task(replay, cursor);
    return true;
}

void join_team(struct replay *replay, task_handle member_handle, task_handle team, uint64_t size)
{
    if (!task_at(replay, team)->step)
        task_at(replay, team)->step = gate_new(replay);
    struct live_task *member = task_at(replay, member_handle);
    member->step = gate_retain(replay, task_at(replay, team)->step);
    member->weight = size;
    open_scope(replay, member);
}

bool take_step(struct replay *replay, struct live_task *member)
{
    gate_id last = member->step;
    bool is_first = !gate_at(replay, last)->next;
    if (is_first) {
        gate_id made = gate_new(replay);
        gate_at(replay, last)->next = made;
        /* One division for a loop's pieces, and one for what follows. */
        gate_at(replay, made)->division = replay->last_division += 2;
    }
    member->step = gate_retain(replay, gate_at(replay, last)->next);
    gate_release(replay, last);
    return is_first;
}

/* The event is written on leaving the barrier, so the member's own tasks have ended by now. */
static bool own_tasks_hold_up(struct replay *replay, struct cursor *cursor)
{
    if (children_hold_up(replay, cursor))
        return true;
    const struct live_task *member = task_at(replay, cursor->task);
    gate_id scope = member->scope;
    for (uint32_t left = member->own_scopes; left; left--, scope = gate_at(replay, scope)->next) {
        if (gate_holds_up(replay, cursor, scope))
            return true;
        gate_empty_into(replay, cursor->task, scope);
    }
    return false;
}

static void arrive(struct replay *replay, task_handle handle)
{
    struct live_task *member = task_at(replay, handle);
    if (take_step(replay, member))
        gate_at(replay, member->step)->pending = (uint32_t)member->weight;
    if (gate_at(replay, member->step)->pending)
        gate_leave(replay, gate_retain(replay, member->step), task_point(handle));
    member->has_arrived = true;
}

bool on_barrier(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)event;
    pause_for_join(replay, cursor);
    struct live_task *member = task_at(replay, cursor->task);
    if (member->loop_entry)
        leave_loop(replay, cursor);
    if (member->step) {
        if (!member->has_arrived) {
            if (own_tasks_hold_up(replay, cursor))
                return false;
            arrive(replay, cursor->task);
        }
        if (gate_holds_up(replay, cursor, member->step))
            return false;
        member->has_arrived = false;
        replay->sink->clear(replay->sink, task_point(cursor->task));
        gate_follow(replay, cursor->task, member->step);
        member->division = gate_at(replay, member->step)->division;
        member->divisible = member->create_flags & CREATE_DIVISIBLE;
    }
    continue_task(replay, cursor);
    return true;
}

static bool same_line(const struct site *a, const struct site *b)
{
    return a->line && a->line == b->line && a->file == b->file;
}

bool on_loop_begin(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    site_id site = recorded_site(cursor, event->operand[0]);
    pause_for_join(replay, cursor);
    if (task_at(replay, cursor->task)->loop_entry)
        leave_loop(replay, cursor);
    if (!task_at(replay, cursor->task)->step)
        return true;
    take_step(replay, task_at(replay, cursor->task));
    gate_id step = task_at(replay, cursor->task)->step;
    /* A combined construct is one line, and so one site. */
    site_id team_site = task_at(replay, cursor->task)->site;
    if (same_line(&replay->trace->sites.items[site], &replay->trace->sites.items[team_site]))
        site = team_site;
    if (!gate_at(replay, step)->task)
        gate_at(replay, step)->task = task_new(replay, cursor->task, site, TASK_LOOP);

    struct live_task *member = task_at(replay, cursor->task);
    member->is_early = edges_is_early(replay, cursor->now_ns);
    member->loop_entry = gate_new(replay);
    member->loop_pieces = gate_new(replay);
    replay->sink->follow(replay->sink, gate_point(member->loop_entry), task_point(cursor->task));
    member->division = gate_at(replay, step)->division - 1;
    member->divisible = event->operand[1];
    return true;
}

static site_id loop_site(const struct replay *replay, const struct live_task *member)
{
    return task_at(replay, gate_at(replay, member->step)->task)->site;
}

bool on_loop_piece(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)event;
    pause_for_join(replay, cursor);
    struct live_task *member = task_at(replay, cursor->task);
    if (member->loop_entry) {
        replay->sink->absorb(replay->sink, gate_point(member->loop_pieces),
                             task_point(cursor->task));
        gate_follow(replay, cursor->task, member->loop_entry);
        member->from = 0;
        if (replay->options->keep_slices) {
            close_piece(replay, cursor, member);
            open_region(replay, cursor, member, loop_site(replay, member), SLICE_PIECE);
        }
    }
    continue_task(replay, cursor);
    return true;
}

void leave_loop(struct replay *replay, struct cursor *cursor)
{
    struct live_task *member = task_at(replay, cursor->task);
    close_piece(replay, cursor, member);
    gate_empty_into(replay, cursor->task, member->loop_pieces);
    gate_release(replay, member->loop_pieces);
    gate_release(replay, member->loop_entry);
    member->loop_entry = member->loop_pieces = 0;
    member->from = loop_site(replay, member);
    member->division = gate_at(replay, member->step)->division;
    member->divisible = member->create_flags & CREATE_DIVISIBLE;
}

bool on_loop_end(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)event;
    pause_for_join(replay, cursor);
    if (task_at(replay, cursor->task)->loop_entry)
        leave_loop(replay, cursor);
    continue_task(replay, cursor);
    return true;
}

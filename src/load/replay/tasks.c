#include "load/replay/tasks.h"

#include "load/replay/dependences.h"
#include "load/replay/entry.h"
#include "load/replay/gates.h"
#include "load/replay/joins.h"
#include "load/replay/rank_calls.h"
#include "load/replay/regions.h"
#include "load/replay/strands.h"
#include "load/replay/task_facts.h"
#include "load/replay/waits.h"

static task_handle task_new_due(struct replay *replay, task_handle parent, site_id site,
                                unsigned flags, int64_t due_ns)
{
    static const struct live_task blank = {.alive = true, .slice = NO_ID, .parent_slice = NO_ID};
    task_handle task = pool_take(&replay->tasks);
    *task_at(replay, task) = blank;
    task_at(replay, task)->site = site;
    replay->trace->task_count += !!(flags & TASK_COUNTED);
    replay->sink->task_created(replay->sink, &(struct new_task){task, parent, site, flags, due_ns});
    return task;
}

task_handle task_new(struct replay *replay, task_handle parent, site_id site, unsigned flags)
{
    return task_new_due(replay, parent, site, flags, 0);
}

void task_discard(struct replay *replay, task_handle task)
{
    task_at(replay, task)->alive = false;
    replay->sink->task_ended(replay->sink, task);
    replay->sink->clear(replay->sink, task_point(task));
    pool_return(&replay->tasks, task);
}

void task_complete(struct replay *replay, task_handle task)
{
    struct live_task *state = task_at(replay, task);
    if (state->detach_gate) {
        struct gate *signal = gate_at(replay, state->detach_gate);
        signal->task = signal->pending ? task : 0;
        if (signal->pending)
            return;
        gate_follow(replay, task, state->detach_gate);
        gate_release(replay, state->detach_gate);
    }
    /* A family's members each left these gates in its name. */
    point_id point = state->create_flags & CREATE_FAMILY ? 0 : task_point(task);
    gate_leave(replay, state->parent_gate, point);
    gate_leave(replay, state->group_gate, point);
    while (state->leaves)
        gate_leave(replay, link_pop(replay, &state->leaves), point);
    gate_release(replay, state->scope);
    gate_release(replay, state->step);
    gate_release(replay, state->round);
    task_discard(replay, task);
}

static void count_unbegun(struct replay *replay, const struct live_task *task, uint32_t change)
{
    if (task->parent_gate)
        gate_at(replay, task->parent_gate)->unbegun += change;
    if (task->group_gate)
        gate_at(replay, task->group_gate)->unbegun += change;
}

static uint64_t startable_wait_key(const struct cursor *cursor, uint64_t key)
{
    return wait_key(WAIT_TASK, key ^ (uint64_t)cursor->process->id << 44);
}

static void make_startable(struct replay *replay, struct cursor *cursor, task_handle task)
{
    const struct live_task *state = task_at(replay, task);
    uint64_t key = startable_key(state->recorded_id, state->suspensions);
    map_put(&cursor->process->startable, key, task);
    wake(replay, startable_wait_key(cursor, key));
}

bool on_task_ids(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)replay;
    cursor->next_task = event->operand[0];
    return true;
}

bool on_due(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)replay;
    const uint64_t longest_ns = UINT64_C(1) << 60;
    cursor->next_created.delay_ns =
        (int64_t)(event->operand[0] < longest_ns ? event->operand[0] : longest_ns);
    return true;
}

static void attach_to_creator(struct replay *replay, struct live_task *task,
                              struct live_task *creator)
{
    if (task->create_flags & CREATE_INDEPENDENT)
        return;
    if (!(task->create_flags & CREATE_TEAM)) {
        if (!creator->children)
            creator->children = gate_new(replay);
        task->parent_gate = gate_enter(replay, creator->children);
    }
    if (creator->own_scopes)
        task->group_gate = gate_enter(replay, creator->scope);
    task->scope = gate_retain(replay, creator->scope);
    count_unbegun(replay, task, 1);
}

bool on_create(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    site_id site = recorded_site(cursor, event->operand[0]);
    uint8_t flags = (uint8_t)event->operand[1];
    if (cursor->next_created.facts.caller)
        site = match_site_and_context(replay, &cursor->next_created.facts, site, flags);
    pause_task(replay, cursor, site, ACTIVITY_RUNTIME);
    if (cursor->next_created.label)
        site = take_label(replay, cursor, site);

    const struct live_task *running = task_at(replay, cursor->task);
    if (!site && running->is_plumbing) {
        site = running->site;
        flags |= running->create_flags & (CREATE_SERIAL | CREATE_DIVISIBLE);
    }
    task_handle parent = running->loop_entry ? gate_at(replay, running->step)->task : cursor->task;
    int64_t due_ns = cursor->now_ns + cursor->next_created.delay_ns;
    unsigned sink_flags = task_flags_of(flags);
    sink_flags |= sink_flags & TASK_COUNTED && flags & CREATE_SERIAL ? TASK_INLINE : 0;
    task_handle handle = task_new_due(replay, parent, site, sink_flags, due_ns);
    cursor->next_created.delay_ns = 0;
    struct live_task *task = task_at(replay, handle);
    struct live_task *creator = task_at(replay, cursor->task);
    task->create_flags = flags;
    task->is_early = edges_is_early(replay, due_ns);
    task->recorded_id = cursor->next_task++;
    task->process = cursor->process->id;
    task->parent_slice = innermost_slice(replay, creator);
    task->waits_for = cursor->next_created.waits_for;
    task->leaves = cursor->next_created.leaves;
    task->facts = cursor->next_created.facts;
    cursor->next_created.facts = (struct task_facts){0};
    cursor->next_created.waits_for = cursor->next_created.leaves = 0;
    if (flags & CREATE_DIVISIBLE) {
        /* The splits of one loop share their work. */
        bool is_split = creator->site == site && creator->division && !(flags & CREATE_TEAM);
        task->division = is_split ? creator->division : ++replay->last_division;
        task->divisible = true;
    }
    attach_to_creator(replay, task, creator);
    if (!cursor->next_created.ignores_creator)
        replay->sink->follow(replay->sink, task_point(handle), task_point(cursor->task));
    cursor->next_created.ignores_creator = false;
    make_startable(replay, cursor, handle);
    return true;
}

static task_handle make_up_task(struct replay *replay, struct cursor *cursor, uint64_t key)
{
    uint64_t id = key / SUSPENSION_MODULUS;
    task_handle task =
        replay->is_partial ? inherit_begun_task(replay, cursor, id) : task_new(replay, 0, 0, 0);
    task_at(replay, task)->recorded_id = id;
    task_at(replay, task)->suspensions = key % SUSPENSION_MODULUS;
    task_at(replay, task)->process = cursor->process->id;
    map_put(&cursor->process->startable, key, task);
    return task;
}

/* Returns 0 if the cursor has to wait. A task that was never created is made up, with no edges. */
static task_handle find_startable(struct replay *replay, struct cursor *cursor, uint64_t key)
{
    task_handle task = map_get(&cursor->process->startable, key);
    if (!task && !must_wait(replay, cursor, startable_wait_key(cursor, key), EXCUSE_NONE))
        task = make_up_task(replay, cursor, key);
    if (task && replay->is_partial)
        edges_note_start(replay, cursor, task_at(replay, task));
    return task;
}

task_handle find_unbegun(struct replay *replay, struct cursor *cursor, uint64_t recorded_id)
{
    return find_startable(replay, cursor, startable_key(recorded_id, 0));
}

void retire_id(struct replay *replay, struct cursor *cursor, task_handle task, bool takes_next)
{
    map_take(&cursor->process->startable, startable_key(task_at(replay, task)->recorded_id, 0));
    if (takes_next) {
        task_at(replay, task)->recorded_id = cursor->next_task++;
        task_at(replay, task)->is_early = edges_is_early(replay, cursor->now_ns);
        task_at(replay, task)->is_inherited = false;
        make_startable(replay, cursor, task);
    }
}

static bool dependences_hold_up(struct replay *replay, struct cursor *cursor, task_handle handle)
{
    struct live_task *task = task_at(replay, handle);
    while (task->waits_for) {
        if (gate_holds_up(replay, cursor, replay->links.items[task->waits_for].gate))
            return true;
        gate_id gate = link_pop(replay, &task->waits_for);
        gate_follow(replay, handle, gate);
        gate_release(replay, gate);
    }
    return false;
}

void push_task(struct replay *replay, struct cursor *cursor, task_handle handle)
{
    task_at(replay, cursor->task)->activity = (uint8_t)cursor->activity;
    pause_task(replay, cursor, 0, ACTIVITY_RUNTIME);
    catch_up(cursor);
    vector_push(&cursor->beneath, cursor->task);
    cursor->task = handle;
    struct live_task *task = task_at(replay, handle);
    if (replay->options->keep_slices)
        open_task_slices(replay, cursor, task);
    task->begun = true;
    continue_task(replay, cursor);
}

static void pop_task(struct replay *replay, struct cursor *cursor)
{
    cursor->task = vector_pop(&cursor->beneath);
    enum activity activity = task_at(replay, cursor->task)->activity;
    cursor->activity = activity == ACTIVITY_WORK ? ACTIVITY_RUNTIME : activity;
    if (activity == ACTIVITY_WORK)
        continue_task(replay, cursor);
}

static bool start_task(struct replay *replay, struct cursor *cursor, uint64_t distance,
                       uint64_t suspensions)
{
    uint64_t id = cursor->last_task + zigzag_decode(distance);
    uint64_t key = startable_key(id, suspensions);
    task_handle handle = find_startable(replay, cursor, key);
    if (!handle || dependences_hold_up(replay, cursor, handle))
        return false;
    map_take(&cursor->process->startable, key);
    cursor->last_task = id;
    if (!task_at(replay, handle)->begun)
        count_unbegun(replay, task_at(replay, handle), (uint32_t)-1);
    push_task(replay, cursor, handle);
    return true;
}

bool on_begin(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    return start_task(replay, cursor, event->operand[0], 0);
}

bool on_resume(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    return start_task(replay, cursor, event->operand[0], event->operand[1]);
}

static task_handle new_member(struct replay *replay, task_handle family_handle)
{
    const struct live_task *family = task_at(replay, family_handle);
    unsigned flags = TASK_MEMBER | (family->create_flags & CREATE_COUNTED ? TASK_COUNTED : 0);
    task_handle handle = task_new(replay, family_handle, family->site, flags);
    family = task_at(replay, family_handle);
    struct live_task *member = task_at(replay, handle);
    member->create_flags = family->create_flags & ~CREATE_FAMILY;
    member->divisible = family->divisible;
    member->division = family->division;
    member->process = family->process;
    member->facts = family->facts;
    member->parent_slice = family->parent_slice;
    member->parent_gate = gate_enter(replay, family->parent_gate);
    member->group_gate = gate_enter(replay, family->group_gate);
    member->scope = gate_retain(replay, family->scope);
    return handle;
}

bool on_begin_member(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    uint64_t id = cursor->last_task + zigzag_decode(event->operand[0]);
    task_handle family = find_startable(replay, cursor, startable_key(id, 0));
    if (!family)
        return false;
    cursor->last_task = id;

    task_handle member = new_member(replay, family);
    uint8_t flags = task_at(replay, family)->create_flags;
    /* Serial members run one after another, on top of their creator. */
    replay->sink->follow(replay->sink, task_point(member),
                         task_point(flags & CREATE_SERIAL ? cursor->task : family));
    if (flags & CREATE_TEAM)
        join_team(replay, member, family, event->operand[2]);

    task_at(replay, family)->weight += event->operand[1];
    /* An inherited family cannot tell how many of its members have been and gone. */
    if (task_at(replay, family)->weight >= event->operand[2] &&
        !task_at(replay, family)->is_inherited) {
        map_take(&cursor->process->startable, startable_key(id, 0));
        count_unbegun(replay, task_at(replay, family), (uint32_t)-1);
        task_complete(replay, family);
    }
    push_task(replay, cursor, member);
    return true;
}

static void end_task(struct replay *replay, struct cursor *cursor, bool finished)
{
    task_handle handle = cursor->task;
    pause_task(replay, cursor, 0, ACTIVITY_RUNTIME);
    struct live_task *task = task_at(replay, handle);
    if (task->loop_entry)
        leave_loop(replay, cursor);
    if (task->region || task->slice != NO_ID)
        end_task_slices(replay, cursor, task, finished);
    if (task->dependences)
        forget_dependences(replay, task);
    if (task->children || task->own_scopes)
        bequeath_descendants(replay, task);
    if (cursor->beneath.count) {
        /* What an inherited task ran on top of is the likeliest to have waited for it. */
        if (task->is_inherited && task->create_flags & CREATE_COUNTED && finished)
            edges_doubt(replay, cursor);
        if (task->create_flags & CREATE_SERIAL || task->is_inherited)
            replay->sink->follow(replay->sink, task_point(vector_last(&cursor->beneath)),
                                 task_point(handle));
        pop_task(replay, cursor);
    }
    task_complete(replay, handle);
}

bool on_end(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)event;
    if (cursor->beneath.count)
        end_task(replay, cursor, true);
    else
        replay->trace->damage.stray_ends++;
    return true;
}

bool on_suspend(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)event;
    if (!cursor->beneath.count) {
        replay->trace->damage.stray_ends++;
        return true;
    }
    task_handle handle = cursor->task;
    pause_task(replay, cursor, 0, ACTIVITY_RUNTIME);
    if (replay->options->keep_slices)
        suspend_task_slices(replay, cursor, task_at(replay, handle));
    pop_task(replay, cursor);
    task_at(replay, handle)->suspensions++;
    task_at(replay, handle)->has_suspended = true;
    make_startable(replay, cursor, handle);
    return true;
}

bool on_plumbing(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)event;
    struct live_task *task = task_at(replay, cursor->task);
    if (task->is_plumbing || !cursor->beneath.count)
        return true;
    task->is_plumbing = true;
    if (cursor->activity == ACTIVITY_WORK) {
        cursor->on_cpu_ns[ACTIVITY_RUNTIME] +=
            cursor->on_cpu_ns[ACTIVITY_WORK] - cursor->strand.work_ns;
        cursor->on_cpu_ns[ACTIVITY_WORK] = cursor->strand.work_ns;
        cursor->activity = ACTIVITY_RUNTIME;
    }
    if (task->create_flags & CREATE_COUNTED) {
        replay->trace->task_count--;
        replay->sink->task_uncounted(replay->sink, cursor->task);
    }
    if (task->slice != NO_ID)
        withdraw_task_slice(replay, cursor, task);
    share_parents_gates(replay, task);
    return true;
}

void start_root_task(struct replay *replay, struct cursor *cursor, enum thread_role role)
{
    bool works = role == ROLE_PROGRAM;
    cursor->task = task_new(replay, 0, cursor->process->input->root_site, works ? TASK_THREAD : 0);
    task_at(replay, cursor->task)->process = cursor->process->id;
    cursor->activity = ACTIVITY_WAIT;
    if (works && cursor->process->input->rank_site)
        task_at(replay, cursor->task)->slice =
            open_slice(replay, cursor, cursor->process->input->rank_site, NO_ID, SLICE_TASK);
    if (works)
        continue_task(replay, cursor);
}

/* A thread that is still running at exit is nothing unusual. */
static bool must_finish(const struct live_task *task)
{
    return task->create_flags & (CREATE_COUNTED | CREATE_TEAM);
}

void end_remaining_tasks(struct replay *replay, struct cursor *cursor, bool is_damage)
{
    struct damage before = replay->trace->damage;
    close_call(replay, cursor, false);
    while (cursor->beneath.count) {
        bool unfinished = must_finish(task_at(replay, cursor->task));
        replay->trace->damage.unfinished_tasks += unfinished;
        link_id enrolment = task_at(replay, cursor->task)->leaves;
        if (enrolment && is_damage)
            gate_at(replay, replay->links.items[enrolment].gate)->cut_short += unfinished;
        end_task(replay, cursor, !unfinished);
    }
    end_task(replay, cursor, true);
    cursor->task = 0;
    if (!is_damage)
        replay->trace->damage = before;
}

void discard_leftover_tasks(struct replay *replay)
{
    for (task_handle handle = 1; handle < replay->tasks.count; handle++) {
        const struct live_task *task = task_at(replay, handle);
        if (!task->alive)
            continue;
        bool cancelled =
            !task->begun && replay->processes.items[task->process].input->discards_tasks;
        replay->trace->damage.unfinished_tasks += must_finish(task) && !cancelled;
        task_discard(replay, handle);
    }
}

#include "load/replay/strands.h"

#include "load/replay/regions.h"

static int64_t scheduling_ns(const struct cursor *cursor)
{
    return cursor->on_cpu_ns[ACTIVITY_RUNTIME] + cursor->on_cpu_ns[ACTIVITY_WAIT];
}

/* Locks read the clock twice, and write no event whose cost would be taken off. */
static void discount_lock_hooks(struct cursor *cursor)
{
    int64_t work_ns = cursor->on_cpu_ns[ACTIVITY_WORK] - cursor->strand.work_ns;
    VECTOR_EACH(use, &cursor->lock_uses) {
        int64_t hook_ns = (int64_t)(uint32_t)use->count * cursor->process->event_cost_ns;
        use->held_ns = max_i64(use->held_ns - hook_ns, 0);
        work_ns = max_i64(work_ns - 2 * hook_ns, 0);
    }
    cursor->on_cpu_ns[ACTIVITY_WORK] = cursor->strand.work_ns + work_ns;
}

static void hand_on_lock_uses(struct replay *replay, struct cursor *cursor, int64_t longest_ns)
{
    VECTOR_EACH(use, &cursor->lock_uses) {
        use->held_ns = min_i64(use->held_ns, longest_ns);
        if (replay->sink->lock_used)
            replay->sink->lock_used(replay->sink, use);
    }
    cursor->lock_uses.count = 0;
}

static void end_strand(struct replay *replay, struct cursor *cursor, site_id to)
{
    if (cursor->lock_uses.count)
        discount_lock_hooks(cursor);
    struct live_task *task = task_at(replay, cursor->task);
    int64_t work_ns = cursor->on_cpu_ns[ACTIVITY_WORK] - cursor->strand.work_ns;
    struct strand strand = {
        .task = task->loop_entry ? gate_at(replay, task->step)->task : cursor->task,
        .thread = cursor->thread,
        .from = task->from,
        .to = to,
        .slice = innermost_slice(replay, task),
        .region = task->region && replay->regions.items[task->region].kind == SLICE_REGION
                      ? replay->regions.items[task->region].site
                      : 0,
        .division = task->divisible ? task->division : 0,
        .cost = replay->options->metric ? cursor->counted - cursor->strand.counted : work_ns,
        .begin_ns = cursor->strand.begin_ns,
        .end_ns = cursor->now_ns,
        .blocked_ns = cursor->off_cpu_ns[ACTIVITY_WORK] - cursor->strand.blocked_ns,
        .lead_ns = scheduling_ns(cursor) - cursor->strand.lead_ns,
        .lock_wait_ns = cursor->strand.lock_wait_ns,
        .held_off_ns = cursor->strand.held_off_ns,
        .resumes = task->has_suspended,
    };
    task->has_suspended = false;
    cursor->strand.held_off_ns = 0;
    cursor->strand.lead_ns = scheduling_ns(cursor);
    if (strand.slice != NO_ID && cursor->stage == STAGE_INSIDE)
        replay->trace->slices.work_ns[strand.slice] += strand.cost;
    replay->sink->strand(replay->sink, &strand, task_point(cursor->task));
    if (cursor->lock_uses.count)
        hand_on_lock_uses(replay, cursor, work_ns + strand.blocked_ns);
}

void pause_task(struct replay *replay, struct cursor *cursor, site_id site, enum activity activity)
{
    if (cursor->activity == ACTIVITY_WORK)
        end_strand(replay, cursor, site);
    if (site)
        task_at(replay, cursor->task)->from = site;
    cursor->activity = activity;
    cursor->paused_at_ns = cursor->now_ns;
}

void continue_task(struct replay *replay, struct cursor *cursor)
{
    if (cursor->activity == ACTIVITY_WORK || task_at(replay, cursor->task)->is_plumbing)
        return;
    cursor->strand.lock_wait_ns =
        cursor->activity == ACTIVITY_LOCK ? cursor->now_ns - cursor->paused_at_ns : 0;
    catch_up(cursor);
    cursor->activity = ACTIVITY_WORK;
    cursor->strand.begin_ns = cursor->now_ns;
    cursor->strand.work_ns = cursor->on_cpu_ns[ACTIVITY_WORK];
    cursor->strand.blocked_ns = cursor->off_cpu_ns[ACTIVITY_WORK];
    cursor->strand.counted = cursor->counted;
}

void cut_strand(struct replay *replay, struct cursor *cursor, site_id site)
{
    if (cursor->activity != ACTIVITY_WORK)
        return;
    pause_task(replay, cursor, site, ACTIVITY_RUNTIME);
    continue_task(replay, cursor);
}

struct thread_times thread_times_of(const struct cursor *cursor, int64_t begin_ns)
{
    const int64_t *on = cursor->on_cpu_ns;
    const int64_t *off = cursor->off_cpu_ns;
    struct thread_times times = {
        .work_ns = on[ACTIVITY_WORK],
        .runtime_ns = on[ACTIVITY_RUNTIME],
        .wait_ns = on[ACTIVITY_WAIT] + off[ACTIVITY_WAIT] + off[ACTIVITY_RUNTIME],
        .lock_wait_ns = on[ACTIVITY_LOCK] + off[ACTIVITY_LOCK],
        .blocked_ns = off[ACTIVITY_WORK],
        .preempted_ns = cursor->preempted_ns,
    };
    times.recorder_ns = cursor->now_ns - begin_ns - times.work_ns - times.runtime_ns -
                        times.wait_ns - times.lock_wait_ns - times.blocked_ns - times.preempted_ns;
    return times;
}

static int64_t at_most(uint64_t value, int64_t limit)
{
    return limit < 0 ? 0 : value < (uint64_t)limit ? (int64_t)value : limit;
}

/* An absence is charged to the gap that ends here: no shorter interval could have held much. */
bool on_checkpoint(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    int64_t gap_ns = max_i64(pass_ticks(cursor, event->operand[0]), 0);
    uint64_t asleep_ns = event->operand[2];
    int64_t paused_ns = scheduling_ns(cursor) + cursor->on_cpu_ns[ACTIVITY_LOCK];
    /* Unless it was a sleep so short that the pauses since the last checkpoint explain it. */
    if (cursor->activity == ACTIVITY_WORK &&
        asleep_ns <= (uint64_t)(paused_ns - cursor->paused_at_checkpoint_ns))
        asleep_ns = 0;

    int64_t blocked_ns = at_most(asleep_ns, gap_ns);
    int64_t preempted_ns = at_most(event->operand[1], gap_ns - blocked_ns);
    bool wants_cpu = cursor->activity == ACTIVITY_WORK || cursor->activity == ACTIVITY_RUNTIME;
    struct passed_time passed = {gap_ns, gap_ns - blocked_ns - preempted_ns,
                                 blocked_ns + (wants_cpu ? 0 : preempted_ns),
                                 wants_cpu ? preempted_ns : 0};
    cursor->on_cpu_ns[cursor->activity] += passed.on_cpu_ns;
    cursor->off_cpu_ns[cursor->activity] += passed.off_cpu_ns;
    cursor->preempted_ns += passed.preempted_ns;
    if (cursor->activity != ACTIVITY_WORK)
        cursor->strand.held_off_ns += preempted_ns;
    edges_cross(replay, cursor, passed);
    cursor->paused_at_checkpoint_ns = scheduling_ns(cursor) + cursor->on_cpu_ns[ACTIVITY_LOCK];
    edges_cross(replay, cursor,
                (struct passed_time){.gap_ns = pass_ticks(cursor, event->operand[3])});
    return true;
}

bool on_pause(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    pause_task(replay, cursor, recorded_site(cursor, event->operand[0]),
               (enum activity)(event->operand[1] % PAUSE_REASON_COUNT));
    return true;
}

bool on_continue(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)event;
    continue_task(replay, cursor);
    return true;
}

bool on_cut(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    cut_strand(replay, cursor, recorded_site(cursor, event->operand[0]));
    return true;
}

bool on_divisible(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    struct live_task *task = task_at(replay, cursor->task);
    task->divisible = event->operand[0] || cursor->process->input->always_divisible;
    if (!task->division)
        task->division = ++replay->last_division;
    return true;
}

bool on_lock_use(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)replay;
    uint64_t lock = event->operand[0];
    if (cursor->activity == ACTIVITY_WORK)
        vector_push(&cursor->lock_uses,
                    (struct lock_use){lock ? hash_combine(cursor->process->id, lock) : 0,
                                      recorded_site(cursor, event->operand[1]), event->operand[2],
                                      ticks_to_ns(cursor->process, event->operand[3])});
    return true;
}

bool on_counter(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    (void)replay;
    if (cursor->activity == ACTIVITY_WORK &&
        event->operand[0] == cursor->process->input->metric_counter)
        cursor->counted += at_most(event->operand[1], INT64_C(1) << 48);
    return true;
}

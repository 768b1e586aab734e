#include "load/replay/edges.h"

#include "load/replay/rank_calls.h"
#include "load/replay/strands.h"
#include "load/replay/tasks.h"

static struct thread_totals totals_of(const struct replay *replay, const struct cursor *cursor)
{
    const struct thread *thread = &replay->trace->threads.items[cursor->thread];
    struct thread_totals totals = {cursor->now_ns, thread_times_of(cursor, thread->begin_ns),
                                   thread->communication_ns, thread->setup_ns, thread->absent_ns};
    if (cursor->call.is_open)
        *(cursor->call.sets_up ? &totals.setup_ns : &totals.communication_ns) +=
            cursor->now_ns - cursor->call.counted_until_ns;
    if (cursor->call.is_open && !cursor->call.sets_up)
        totals.absent_ns += call_absent_ns(cursor);
    return totals;
}

void edges_start(const struct replay *replay, struct cursor *cursor)
{
    struct time_window window = replay->part.window;
    cursor->stage = !replay->is_partial               ? STAGE_INSIDE
                    : cursor->now_ns < window.from_ns ? STAGE_BEFORE
                    : cursor->now_ns < window.to_ns   ? STAGE_INSIDE
                                                      : STAGE_AFTER;
    cursor->edge_ns = !replay->is_partial || cursor->stage == STAGE_AFTER ? INT64_MAX
                      : cursor->stage == STAGE_BEFORE                     ? window.from_ns + 1
                                                                          : window.to_ns;
    cursor->entered = cursor->left = (struct thread_totals){.now_ns = cursor->now_ns};
}

static int64_t share_of(int64_t amount, int64_t part, int64_t whole)
{
    return whole ? (int64_t)((__int128)amount * part / whole) : 0;
}

static void add_time(struct cursor *cursor, struct passed_time passed, int sign)
{
    cursor->now_ns += sign * passed.gap_ns;
    cursor->on_cpu_ns[cursor->activity] += sign * passed.on_cpu_ns;
    cursor->off_cpu_ns[cursor->activity] += sign * passed.off_cpu_ns;
    cursor->preempted_ns += sign * passed.preempted_ns;
}

/* Locks and counters are told for a whole stretch, so the strands on either side share them. */
static void cut_at_edge(struct replay *replay, struct cursor *cursor, int64_t rest_ns)
{
    int64_t whole_ns = cursor->now_ns + rest_ns - cursor->strand.begin_ns;
    int64_t later_count = share_of(cursor->counted - cursor->strand.counted, rest_ns, whole_ns);
    __typeof__(cursor->lock_uses) later_uses = {0};
    VECTOR_EACH(use, &cursor->lock_uses) {
        struct lock_use later = *use;
        later.count = (uint64_t)share_of((uint32_t)use->count, rest_ns, whole_ns);
        later.held_ns = share_of(use->held_ns, rest_ns, whole_ns);
        use->count -= later.count;
        use->held_ns -= later.held_ns;
        vector_push(&later_uses, later);
    }
    cursor->counted -= later_count;
    cut_strand(replay, cursor, 0);
    cursor->counted += later_count;
    vector_free(&cursor->lock_uses);
    cursor->lock_uses = later_uses;
}

static void leave_window(struct replay *replay, struct cursor *cursor)
{
    cursor->left = totals_of(replay, cursor);
    cursor->stage = STAGE_AFTER;
    cursor->edge_ns = INT64_MAX;
    if (!cursor->task || !cursor->process->input->outlives_window)
        return;
    const struct live_task *task = task_at(replay, cursor->task);
    replay->part.has_backlog |= task->loop_entry && task->is_early && !task->divisible;
    replay->part.has_endless_task |= task->is_inherited && task->create_flags & CREATE_COUNTED;
}

void edges_cross(struct replay *replay, struct cursor *cursor, struct passed_time passed)
{
    while (cursor->now_ns >= cursor->edge_ns) {
        bool enters = cursor->stage == STAGE_BEFORE;
        int64_t rest_ns = min_i64(cursor->now_ns - (cursor->edge_ns - enters), passed.gap_ns);
        passed = (struct passed_time){rest_ns, share_of(passed.on_cpu_ns, rest_ns, passed.gap_ns),
                                      share_of(passed.off_cpu_ns, rest_ns, passed.gap_ns),
                                      share_of(passed.preempted_ns, rest_ns, passed.gap_ns)};
        add_time(cursor, passed, -1);
        if (cursor->activity == ACTIVITY_WORK)
            cut_at_edge(replay, cursor, rest_ns);
        if (enters) {
            cursor->entered = totals_of(replay, cursor);
            cursor->stage = STAGE_INSIDE;
            cursor->edge_ns = replay->part.window.to_ns;
        } else {
            leave_window(replay, cursor);
        }
        add_time(cursor, passed, 1);
    }
}

static void stay_until(struct replay *replay, struct cursor *cursor, int64_t end_ns)
{
    int64_t gap_ns = max_i64(end_ns - cursor->now_ns, 0);
    struct passed_time passed = {.gap_ns = gap_ns, .off_cpu_ns = gap_ns};
    add_time(cursor, passed, 1);
    edges_cross(replay, cursor, passed);
}

static void set_times(struct thread *thread, struct thread_totals from, struct thread_totals to)
{
    thread->begin_ns = from.now_ns;
    thread->end_ns = to.now_ns;
    thread->times = to.times;
    thread_times_add(&thread->times, &from.times, -1);
    thread->communication_ns = to.communication_ns - from.communication_ns;
    thread->setup_ns = to.setup_ns - from.setup_ns;
    thread->absent_ns = to.absent_ns - from.absent_ns;
}

void edges_end_stream(struct replay *replay, struct cursor *cursor)
{
    const struct replay_input *input = cursor->process->input;
    bool lives_on = cursor->event.code != EVENT_THREAD_END;
    /* Just past the edge, which marks the open slices as cut. */
    if (lives_on && input->outlives_window)
        stay_until(replay, cursor, replay->part.window.to_ns + 1);
    bool is_damage =
        cursor->stage == STAGE_INSIDE || (cursor->stage == STAGE_AFTER && !input->outlives_window);
    end_remaining_tasks(replay, cursor, is_damage);
    cursor->activity = ACTIVITY_WAIT;
    if (lives_on)
        stay_until(replay, cursor, min_i64(input->end_ns, replay->part.window.to_ns));
    if (cursor->stage == STAGE_INSIDE)
        cursor->left = totals_of(replay, cursor);
    set_times(&replay->trace->threads.items[cursor->thread], cursor->entered, cursor->left);
}

void edges_note_start(struct replay *replay, const struct cursor *cursor,
                      const struct live_task *task)
{
    if (task->suspensions || task->create_flags & CREATE_TEAM)
        return;
    replay->part.has_started_task |= cursor->stage == STAGE_INSIDE;
    if (task->is_inherited)
        edges_doubt(replay, cursor);
    replay->part.has_backlog |= task->is_inherited ? cursor->stage == STAGE_INSIDE &&
                                                         !edges_is_early(replay, cursor->now_ns)
                                                   : cursor->stage == STAGE_AFTER && task->is_early;
}

void edges_finish(struct replay *replay)
{
    for (task_handle handle = 1; handle < replay->tasks.count; handle++) {
        struct live_task *task = task_at(replay, handle);
        if (!task->alive ||
            (!task->is_inherited && !replay->processes.items[task->process].input->outlives_window))
            continue;
        replay->part.has_backlog |= task->is_early && !task->begun && !task->is_inherited &&
                                    !(task->create_flags & CREATE_TEAM);
        task_discard(replay, handle);
    }
    const struct replay_part *part = &replay->part;
    if (part->has_backlog || (part->has_endless_task && !part->has_started_task))
        trace_add_note(replay->trace, NOTE_SPAN_AS_SCHEDULED,
                       "Work that was ready had to wait until after this part, so its span is as "
                       "this run scheduled it. A longer part may show more parallelism.");
    replay->trace->part.doubtful_ns += window_offset_ns(part->window, part->last_doubt_ns);
}

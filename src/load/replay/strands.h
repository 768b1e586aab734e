/* Where a thread's time goes, and the strands that come of it. */
#pragma once

#include "base/numbers.h"
#include "load/replay/edges.h"

static inline int64_t ticks_to_ns(const struct replay_process *process, uint64_t ticks)
{
    /* About 36 years: sums of times from a damaged file must not overflow. */
    const uint64_t mask = (UINT64_C(1) << 60) - 1;
    return (int64_t)((uint64_t)(((unsigned __int128)ticks * process->ns_per_tick_32) >> 32) & mask);
}

/* Moves the cursor's clock on, and returns by how much. */
static inline int64_t pass_ticks(struct cursor *cursor, uint64_t ticks)
{
    int64_t before_ns = cursor->now_ns;
    cursor->ticks += ticks;
    cursor->now_ns =
        cursor->process->first_ns + cursor->lag_ns + ticks_to_ns(cursor->process, cursor->ticks);
    return cursor->now_ns - before_ns;
}

/* For a paused thread: takes on its process's lag, as time spent waiting. */
static inline void catch_up(struct cursor *cursor)
{
    int64_t behind_ns = cursor->process->lag_ns - cursor->lag_ns;
    if (__builtin_expect(behind_ns, 0)) {
        cursor->lag_ns += behind_ns;
        cursor->now_ns += behind_ns;
        cursor->off_cpu_ns[ACTIVITY_WAIT] += behind_ns;
    }
}

/* The time between two events holds the cost of writing one. */
static inline void spend_ticks(struct replay *replay, struct cursor *cursor, uint64_t ticks)
{
    int64_t gap_ns = pass_ticks(cursor, ticks);
    int64_t spent_ns = max_i64(gap_ns - cursor->process->event_cost_ns, 0);
    cursor->on_cpu_ns[cursor->activity] += spent_ns;
    if (__builtin_expect(cursor->now_ns >= cursor->edge_ns, 0))
        edges_cross(replay, cursor, (struct passed_time){.gap_ns = gap_ns, .on_cpu_ns = spent_ns});
}

/* Ends the open strand, if there is one, at `site`, and leaves the task in that activity. */
void pause_task(struct replay *replay, struct cursor *cursor, site_id site, enum activity activity);
/* Opens a strand. */
void continue_task(struct replay *replay, struct cursor *cursor);
/* Does both if the task is working. */
void cut_strand(struct replay *replay, struct cursor *cursor, site_id site);

struct thread_times thread_times_of(const struct cursor *cursor, int64_t begin_ns);

event_handler on_checkpoint, on_pause, on_continue, on_cut, on_divisible, on_lock_use, on_counter;

/* Replaying for a window. Events before and after it are replayed too, for the edges that they
 * make, but each thread's strand and times are cut exactly where it enters and leaves. */
#pragma once

#include "load/replay/state.h"

/* What has just been added to a cursor's times. */
struct passed_time {
    int64_t gap_ns, on_cpu_ns, off_cpu_ns, preempted_ns;
};

/* For a new cursor. */
void edges_start(const struct replay *replay, struct cursor *cursor);
/* Call it once the cursor's time has reached its edge_ns. */
void edges_cross(struct replay *replay, struct cursor *cursor, struct passed_time passed);

/* Ends the stream's tasks, lets the thread live as long as its process, and gives it the times that
 * lie in the window. */
void edges_end_stream(struct replay *replay, struct cursor *cursor);
/* Before the tasks that are left over are discarded. */
void edges_finish(struct replay *replay);

/* Something that the cursor does depends on what came before the start of the replay. */
static inline void edges_doubt(struct replay *replay, const struct cursor *cursor)
{
    if (cursor->stage == STAGE_INSIDE && cursor->now_ns > replay->part.last_doubt_ns)
        replay->part.last_doubt_ns = cursor->now_ns;
}

/* Whether what starts at that time has waited long if it is still there at the window's end. */
static inline bool edges_is_early(const struct replay *replay, int64_t time_ns)
{
    return time_ns < replay->part.middle_ns;
}

/* A task, a member of the family or a node of the graph begins. */
void edges_note_start(struct replay *replay, const struct cursor *cursor,
                      const struct live_task *task);

/* Calls that talk to other ranks. What a call gives, it gives at once. What it needs is noted, and
 * is waited for when it returns: only then is it known when the wait ended. */
#pragma once

#include "load/replay/state.h"

/* Without a graph, each rank is replayed by itself. */
static inline bool follows_ranks(const struct replay *replay, const struct cursor *cursor)
{
    return replay->options->graph && cursor->call.is_open;
}

/* A point that another rank may have to follow, and when it was reached. */
struct offer {
    gate_id gate;
    int64_t time_ns;
};

/* Adds all that the cursor's task has done so far. */
void offer_add(struct replay *replay, struct offer *offer, const struct cursor *cursor);
/* The cursor's call ends after the offer. */
void offer_take(struct replay *replay, struct cursor *cursor, struct offer offer);

/* How long the thread has been off the CPU since its call opened. */
static inline int64_t call_absent_ns(const struct cursor *cursor)
{
    return cursor->off_cpu_ns[ACTIVITY_WAIT] - cursor->lag_ns - cursor->call.absent_ns;
}

/* Does nothing unless a call is open. */
void close_call(struct replay *replay, struct cursor *cursor, bool finished);

event_handler on_call, on_call_again, on_return;

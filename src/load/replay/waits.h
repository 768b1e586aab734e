/* Setting cursors aside, and waking them. A wait key is any number that names a condition. */
#pragma once

#include "load/replay/state.h"

enum wait_topic {
    WAIT_GATE,
    WAIT_TASK,
    WAIT_TICKET,
    WAIT_QUEUE,
    WAIT_OTHER_RANK,
};

static inline uint64_t wait_key(enum wait_topic topic, uint64_t subject)
{
    return subject * 8 + topic;
}

static inline enum wait_topic wait_topic_of(uint64_t key)
{
    return (enum wait_topic)(key % 8);
}

enum wait_excuse {
    EXCUSE_NONE,
    EXCUSE_UNBEGUN,  /* the tasks waited for have not begun, so they may have been cancelled */
    EXCUSE_OPTIONAL, /* the other side may well not have been recorded */
};

/* For a condition that does not hold. Returns true if the cursor is now waiting, and false if it
 * has been told to go on regardless. */
bool must_wait(struct replay *replay, struct cursor *cursor, uint64_t key, enum wait_excuse excuse);

void wake_waiters(struct replay *replay, uint64_t key);

static inline void wake(struct replay *replay, uint64_t key)
{
    if (map_get(&replay->waiters, key))
        wake_waiters(replay, key);
}

void make_ready(struct replay *replay, const struct cursor *cursor);

/* When every cursor waits, something was lost or cancelled. The wait that ended first in the run
 * cannot have been for anything that is still to come, so that cursor goes on. */
struct cursor *earliest_waiter(struct replay *replay);
void force_waiter(struct replay *replay, struct cursor *cursor);

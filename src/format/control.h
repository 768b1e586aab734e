/* The page that says when a recording's processes on one host are to record. They all map it, and
 * so does the command, which is how it starts and stops them with no signal or socket. Times are on
 * the monotonic clock. */
#pragma once

#include "format/layout.h"

#include <stdbool.h>
#include <stddef.h>

#define NEVER_NS UINT64_MAX

enum {
    CONTROL_BYTES = 4096,
    CONTROL_PERIODS = 240,
};

/* All zero: record from the start to the end, under the default cap. */
struct control_settings {
    uint64_t delay_ns;    /* NEVER_NS to wait for `strandprof start` */
    uint64_t duration_ns; /* of each period */
    uint64_t keep_bytes;  /* the ring's size */
    uint64_t max_bytes;
    uint64_t is_online; /* it is read and removed as it is written, so it never stops */
};

/* A stretch of time that is recorded. */
struct period {
    _Atomic uint64_t begin_ns, end_ns;
};

enum control_limit {
    LIMIT_NOT_REACHED,
    LIMIT_SIZE,
    LIMIT_FREE_SPACE,
};

struct control {
    struct file_signature signature;
    struct control_settings settings; /* with the cap that was chosen */
    uint64_t least_free_bytes;
    _Atomic uint64_t start_due_ns;
    _Atomic uint32_t period_count;
    _Atomic uint32_t limit_reached; /* after which it never starts again */
    _Atomic uint64_t used_bytes, ring_position;
    uint64_t alive_ns;     /* when the command last knew the first process to be running */
    uint64_t kept_from_ns; /* some of what came before is gone */
    struct period periods[CONTROL_PERIODS];
};

_Static_assert(sizeof(struct control) <= CONTROL_BYTES, "the page holds it");

/* Whether period `count` takes in that time. Periods count from 1. */
static inline bool control_covers(const struct control *control, uint32_t count, uint64_t now_ns)
{
    return count - 1 < CONTROL_PERIODS && now_ns < control->periods[count - 1].end_ns;
}

static inline bool control_is_on(const struct control *control, uint64_t now_ns)
{
    return control_covers(control, control->period_count, now_ns);
}

static inline bool control_start_is_due(const struct control *control, uint64_t now_ns)
{
    return !control->period_count && now_ns >= control->start_due_ns;
}

/* Opens a period. Returns false if it is on already, or cannot be started again. */
bool control_start(struct control *control, uint64_t now_ns);
/* Returns false if it was not on. */
bool control_stop(struct control *control, uint64_t now_ns);

/* Of a ring entry, whose events may lie elsewhere. */
uint64_t ring_checksum(const struct ring_entry *entry, const void *events);

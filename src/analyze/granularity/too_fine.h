/* When tasks are too small for what they cost to schedule. */
#pragma once

#include "analyze/verdict.h"

enum {
    /* Scheduling is a fault from this fraction of the tasks' own work. */
    COSTLY_SCHEDULING_ONE_IN = 10,
    AIMED_SCHEDULING_ONE_IN = 100,
};

/* Both figures are of all the tasks together. */
static inline bool is_too_fine(const struct trace *trace, int64_t work_ns, int64_t scheduling_ns)
{
    return scheduling_ns > work_ns / COSTLY_SCHEDULING_ONE_IN &&
           scheduling_ns > 2 * noise_floor(trace);
}

/* The least size to aim for, if that many tasks are too fine. */
static inline int64_t fine_aim_ns(int64_t scheduling_ns, uint64_t count)
{
    return scheduling_ns * AIMED_SCHEDULING_ONE_IN / (int64_t)count;
}

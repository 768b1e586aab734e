/* Whether a run had more threads than cores to run them on. */
#pragma once

#include "model/trace.h"

struct crowding {
    uint32_t threads;    /* the most at one time */
    double usable_cores; /* on all its hosts; 0 if unknown */
    uint32_t cores_used; /* the smaller of the two, and at least 1 */
    bool is_crowded;
    /* Not 0 if other programs may be why: how much of their time the threads waited for a CPU. */
    double preempted_share;
};

struct crowding crowding_of(const struct trace *trace);

/* Where cores × elapsed time went. */
#pragma once

#include "analyze/overhead.h"
#include "analyze/stretch_totals.h"

enum core_use {
    CORE_WORK,
    CORE_RUNTIME,
    CORE_NOTHING_READY,
    CORE_READY_NOT_RUN,
    CORE_LOCK_WAIT,
    CORE_BLOCKED,
    CORE_PREEMPTED,
    CORE_RECORDER,
    CORE_USE_COUNT
};

struct core_time {
    uint32_t cores; /* one for each thread, as far as there were any to use */
    int64_t total_ns;
    int64_t use_ns[CORE_USE_COUNT]; /* these add up to the total */
    /* CORE_NOTHING_READY, by the code that was running then. The rest of it is when none was. */
    stretch_totals causes;
};

/* The workload's costs must be times. */
struct core_time core_time_of(const struct workload *workload, const struct overhead *overhead);
void core_time_free(struct core_time *time);

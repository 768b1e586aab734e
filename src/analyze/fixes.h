/* What to fix first. Faults of all kinds are ranked by the time that they would cost on one
 * machine of middling size. */
#pragma once

#include "analyze/granularity/too_coarse.h"
#include "analyze/lateness.h"
#include "analyze/limit.h"
#include "analyze/whatif.h"

enum {
    FIX_RANKING_CORES = 16
};

enum fix_kind {
    FIX_SERIAL,
    FIX_IMBALANCE,
    FIX_FINE_TASKS,
    FIX_COARSE_TASKS,
    FIX_LOCK,
    FIX_BLOCKED,
    FIX_LATE, /* it keeps other ranks waiting */
    FIX_GC,
};

struct fix {
    enum fix_kind kind;
    stretch_id stretch; /* for serial, imbalance, blocked and late */
    site_id site;       /* for the others */
    int64_t loss;       /* on FIX_RANKING_CORES */
    /* By kind: its part of the critical path and its steps; the time that threads waited and how
     * often the loop ran; scheduling cost and starts; idle time and starts; time held and
     * acquisitions, both 0 if only waits were recorded; time blocked; the pauses' time and number.
     */
    int64_t amount;
    uint64_t count;
    union {
        struct {
            enum limit_kind kind;
            bool is_hidden; /* off the critical path until the earlier ones are made */
            struct outcome before, after;
        } serial;
        double imbalance;  /* the slowest thread's share over the mean */
        int64_t task_work; /* of all the site's tasks */
        int64_t lock_wait_ns;
        struct late_code late;
    };
    /* Of FIX_COARSE_TASKS, and of a fix that is already about the same tasks; else all zero. */
    struct coarse_site coarse;
};

typedef VECTOR(struct fix) fix_vector;

/* The worst first, without those too small to matter. The caller frees the vector. */
fix_vector fixes_of(const struct workload *workload, const struct overhead *overhead,
                    const struct core_time *time, const struct burdened_path *path,
                    const struct lateness *lateness);
/* For a service: only the locks, by how much waiting for them adds to that running time. */
fix_vector lock_fixes_of(const struct workload *workload, int64_t running_ns);

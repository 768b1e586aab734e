/* The one thing that most limits the speed-up. */
#pragma once

#include "analyze/stretch_totals.h"
#include "analyze/verdict.h"
#include "analyze/workload.h"

/* The heaviest path when loops are split without end, and scheduling and blocked time count. */
struct burdened_path {
    int64_t cost, scheduling_ns, blocked_ns;
    int64_t gc_ns; /* the part of blocked_ns that is a collector's, and no stretch's */
    stretch_totals costs, blocked;
    int64_t *scheduling_by_site;
};

struct burdened_path burdened_path_of(const struct workload *workload);
void burdened_path_free(struct burdened_path *path);

enum limit_kind {
    LIMIT_CODE,     /* a stretch on the critical path */
    LIMIT_SERIAL,   /* one that runs nowhere else, with little beside it */
    LIMIT_LOPSIDED, /* one that a single member of a team runs */
    LIMIT_BLOCKED,  /* one that sleeps */
    LIMIT_SCHEDULING,
    LIMIT_LOCK,
    LIMIT_GC,
};

/* Meaningful where the verdict is CONCLUSION_LIMITED. */
struct limit {
    enum limit_kind kind;
    stretch_id stretch;
    site_id site; /* in place of the stretch, for scheduling and for a lock */
    double share; /* of the critical path; for a lock, of the work */
};

/* How a stretch with that much of the critical path holds it: one of the first three kinds. */
enum limit_kind limit_kind_of(const struct workload *workload, stretch_id stretch,
                              int64_t critical);

/* Sets `verdict` too: that of the profile, made sharper by what the whole graph shows. */
struct limit limit_of(const struct workload *workload, const struct parallelism_profile *profile,
                      const struct burdened_path *path, struct verdict *verdict);

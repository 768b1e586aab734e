/* Whether the tasks are the right size. */
#pragma once

#include "analyze/granularity/distribution.h"
#include "analyze/granularity/site_losses.h"

enum size_verdict {
    SIZE_UNJUDGED, /* sizes are not times */
    SIZE_FITS,     /* neither fault showed in this run */
    SIZE_TOO_FINE,
    SIZE_TOO_COARSE,
};

struct task_class {
    site_id site; /* the first of its sites */
    struct distribution sizes;
    struct site_loss loss;
    enum size_verdict verdict;
    int64_t aim_ns; /* the least size if too fine, and the greatest if too coarse */
};

struct granularity {
    struct distribution all;
    uint64_t unfinished;               /* executions that are left out */
    VECTOR(struct task_class) classes; /* the most work first; the caller's to free */
    bool is_by_class;                  /* or else by site */
    uint32_t cores;
    bool is_estimated; /* as in struct site_losses */
};

/* The workload's trace must have slices, and need not have a graph. */
struct granularity granularity_of(const struct workload *workload, bool by_class);

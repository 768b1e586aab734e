/* Whether the tasks are the right size. */
#pragma once

#include "analyze/granularity/distribution.h"
#include "analyze/granularity/too_coarse.h"

enum size_verdict {
    SIZE_UNJUDGED, /* its times are not known */
    SIZE_FITS,     /* neither fault showed in this run */
    SIZE_TOO_FINE,
    SIZE_TOO_COARSE,
};

/* All in time, whatever the sizes are in. */
struct size_judgement {
    enum size_verdict verdict;
    struct task_load load;
    double mean_ns;
    int64_t aim_ns; /* the least size if too fine, and the greatest if too coarse */
};

struct task_class {
    site_id site; /* of its sites, the one with the most executions */
    struct distribution sizes;
    struct size_judgement judgement;
};

struct granularity {
    struct distribution all;
    uint64_t unfinished;               /* executions that are left out */
    VECTOR(struct task_class) classes; /* the most work first; the caller's to free */
    bool is_by_class;                  /* or else by site */
    uint32_t cores;
    bool is_estimated; /* as in struct site_losses */
};

/* Whether its tasks are objects of named classes, as Java's are. */
bool has_task_classes(const struct trace *trace);

/* The workload's trace must have slices, and need not have a graph. Under a metric there are no
 * verdicts. */
struct granularity granularity_of(const struct workload *workload, bool by_class);

/* Gives one that is in a metric the verdicts of the same run's in time. */
void granularity_take_verdicts(struct granularity *counted, const struct granularity *timed);

/* Predicted time on other numbers of cores. */
#pragma once

#include "analyze/schedule.h"

enum {
    SCALE_MOST_CORES = 1 << 20
};

struct prediction {
    uint32_t cores;
    int64_t elapsed;
    double speedup; /* over the prediction for one core */
    /* No schedule is shorter than either. */
    int64_t work_bound, span_bound;
};

struct scaling {
    int64_t one_core;
    VECTOR(struct prediction) predictions;
};

/* One prediction for each count, in their order; for a job, none. */
struct scaling scale_predict(const struct workload *workload, const uint32_t *cores, size_t count);
void scaling_free(struct scaling *scaling);

/* After `change`, which may be NULL; 0 for a job. `plan` starts as all zero, is made when it is
 * first needed, and is the caller's to pass again and to free. */
double scale_speedup(const struct workload *workload, struct schedule_plan *plan, uint32_t cores,
                     const struct parallelised *change);

/* What the predictions for a recording take for granted. */
enum prediction_doubt {
    DOUBT_NONE,
    DOUBT_OWN_THREADS, /* that the program would start no more threads than it did */
    DOUBT_ONLOOKERS,   /* that, and that threads which slept were waiting for the others */
    DOUBT_ONE_THREAD,  /* that teams of one thread ran loops that split evenly */
    DOUBT_TOO_FINE,    /* that scheduling, which is much of the time, costs no more on more cores */
    DOUBT_RANKS,       /* too much: a job divides its work anew for each number of ranks */
};

enum prediction_doubt prediction_doubt_of(const struct workload *workload);

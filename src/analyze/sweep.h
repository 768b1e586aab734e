/* Runs of one program on several numbers of threads: how the speed-up compares with the first run's
 * prediction. */
#pragma once

#include "analyze/diff.h"

struct sweep_point {
    uint32_t asked_threads, threads;
    double cores; /* that it could keep busy */
    int64_t elapsed_ns, work, span;
    int64_t preempted_ns;  /* of all its threads */
    int64_t predicted_ns;  /* 0 if there is no prediction */
    const char *recording; /* NULL if none was kept */
};

/* In rising order of threads. */
typedef VECTOR(struct sweep_point) sweep_points;

struct sweep_point sweep_point_of(uint32_t asked_threads, const struct measured_run *run);

/* The first whose threads, with a core each, still waited for one a tenth of the time; or NULL. */
const struct sweep_point *sweep_disturbed_run(const sweep_points *points);

/* Not for plain threads: asked for more, the program makes another graph. */
bool sweep_can_predict(const struct graph *graph);

/* Both are relative to the first run. The second is 0 if there is no prediction. */
double sweep_speedup(const sweep_points *points, const struct sweep_point *point);
double sweep_predicted_speedup(const sweep_points *points, const struct sweep_point *point);

/* How much longer the last run took than it would have at the predicted speed-up. */
int64_t sweep_shortfall_ns(const sweep_points *points);
/* Charges that, if there is a prediction, to the rows of the first and last runs' diff. */
void sweep_charge(const sweep_points *points, struct diff *diff);

/* Measurements in order of time, for means over intervals. A measurement counts as an instant, its
 * two values are added, and intervals are closed at both ends. */
#pragma once

#include "model/task_table.h"

#include <math.h>

struct series_point {
    int64_t time_ns;
    double value;
    long double sum_before;
    int64_t covers_opened; /* less those closed */
};

struct series {
    struct series_point *points; /* and one past the last; the caller's to free */
    size_t count;
};

struct running_mean {
    double sum;
    uint64_t count;
};

static inline double mean_of(struct running_mean mean)
{
    return mean.count ? mean.sum / (double)mean.count : NAN;
}

/* A measurement with a negative field is a failed one, and is left out. */
struct series series_of(const measurement_vector *measurements);

/* Marks the measurements in the interval as covered, and adds them to `mean` unless it is NULL. */
void series_cover(struct series *series, int64_t begin_ns, int64_t end_ns,
                  struct running_mean *mean);

/* NAN where there are too few measurements. */
struct estimate {
    double mean;
    double margin; /* half the width of the mean's 95% confidence interval */
};

/* Of the covered measurements, or of the others, each counted once. */
struct estimate series_estimate(const struct series *series, bool covered);

/* Removes the failed measurements and those in the table's pauses. The rest keep their order. */
void drop_paused_measurements(const struct task_table *table, measurement_vector *measurements);

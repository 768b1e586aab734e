/* tgp's statistics on the sizes of the tasks that ran, and on the machine while they did. */
#pragma once

#include "analyze/granularity/distribution.h"
#include "analyze/granularity/series.h"

struct diagnosis {
    const char *class; /* NULL for all */
    int64_t centre;
    struct distribution sizes; /* if it is empty, the figures below mean nothing */
    int64_t quartile_range;
    double low_whisker, high_whisker;
    double share_in_whiskers;
    double share_near_centre; /* within a factor of ten */
    struct estimate switches, cpu;
};

struct diagnosis diagnosis_of(const struct task_table *table, const char *class, int64_t centre);

/* All that the report says. */
#pragma once

#include "analyze/core_time.h"
#include "analyze/fixes.h"
#include "analyze/scale.h"

/* A part that cannot be known is empty. */
struct report {
    struct verdict verdict;
    struct limit limit;
    enum prediction_doubt doubt;
    struct scaling scaling;
    struct core_time core_time;
    fix_vector fixes;
};

/* The profile is of the workload's graph. */
struct report report_of(const struct workload *workload, const struct parallelism_profile *profile);
void report_free(struct report *report);

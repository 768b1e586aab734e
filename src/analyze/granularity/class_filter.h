/* The classes all of whose tasks lie within given limits, as tgp finds fine and coarse ones. */
#pragma once

#include "analyze/granularity/series.h"

/* All are inclusive. */
struct class_limits {
    int64_t min_size, max_size;
    int64_t max_spread; /* between its largest task and its smallest */
    int64_t min_count, max_count;
};

struct sized_class {
    string_id name;
    int64_t min_size, max_size;
    struct running_mean size;
    struct running_mean switches, cpu; /* a measurement counts once for each task that it is in */
};

struct chosen_classes {
    VECTOR(struct sized_class) classes; /* in order of appearance; the caller's to free */
    double switches_outside;            /* the mean while none of their tasks ran, or NAN */
};

struct chosen_classes classes_within(const struct task_table *table, struct class_limits limits);

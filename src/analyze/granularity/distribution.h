/* How the sizes of some tasks are spread. */
#pragma once

#include "base/vector.h"

#include <math.h>
#include <stdint.h>

/* None may be negative. */
typedef VECTOR(int64_t) size_vector;

enum {
    DECADE_COUNT = 19
};

/* All zero for no sizes. Of n sorted sizes, percentile p is the one at index floor(p n / 100). */
struct distribution {
    uint64_t count;
    double total, mean;
    int64_t min, p1, p5, p50, p95, p99, max;
    uint64_t by_decade[DECADE_COUNT]; /* from 10^i to just under 10^(i+1); the first has 0 too */
};

void sizes_sort(size_vector *sizes);

/* Leaves the sizes sorted. */
struct distribution distribution_of(size_vector *sizes);

/* The nearest size to any number. */
static inline int64_t rounded_size(double size)
{
    return size >= 0x1p63 ? INT64_MAX : size > 0 ? llround(size) : 0;
}

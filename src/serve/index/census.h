/* How many intervals are open over time, as a mean in each cell of a fixed grid. */
#pragma once

#include "serve/index/intervals.h"

struct census {
    int cell_bits; /* a cell is two to this many nanoseconds */
    int64_t end_ns;
    VECTOR(int64_t) changes; /* while adding: in the number that cover a whole cell */
    VECTOR(double) area;     /* while adding, of a cell's edges; then of all the cells before */
};

/* The grid is finer for more intervals. */
struct census census_start(int64_t end_ns, size_t intervals);
void census_finish(struct census *census);
void census_archive(struct archive *archive, struct census *census);

static inline void census_step(struct census *census, int64_t time_ns, int change)
{
    size_t next_cell = (size_t)(time_ns >> census->cell_bits) + 1;
    int64_t rest_ns = ((int64_t)next_cell << census->cell_bits) - time_ns;
    census->area.items[next_cell] += (double)(change * rest_ns);
    census->changes.items[next_cell] += change;
}

static inline void census_add(struct census *census, int64_t begin_ns, int64_t end_ns)
{
    begin_ns = max_i64(begin_ns, 0);
    end_ns = min_i64(end_ns, census->end_ns);
    if (begin_ns < end_ns) {
        census_step(census, begin_ns, 1);
        census_step(census, end_ns, -1);
    }
}

/* NaN outside the run. */
double census_mean(const struct census *census, struct period period);

/* The trace's samples as curves: one for each name in each process. */
#pragma once

#include "model/trace.h"
#include "serve/index/intervals.h"

struct sample_index {
    id_vector samples;    /* curve by curve, and in time within a curve */
    id_vector ends;       /* of each curve, in `samples` */
    VECTOR(double) peaks; /* of each aligned block of `samples` */
};

struct sample_index sample_index_of(const struct trace *trace);
void sample_index_archive(struct archive *archive, struct sample_index *series);

static inline struct places curve_places(const struct sample_index *series, size_t curve)
{
    return (struct places){curve ? series->ends.items[curve - 1] : 0, series->ends.items[curve]};
}

/* The largest value that the curve has in the period, without its end; NaN if it has none. */
double curve_peak(const struct sample_index *series, const struct trace *trace, size_t curve,
                  struct period period);

/* The index of a trace's slices and samples. */
#pragma once

#include "serve/index/rows.h"
#include "serve/index/samples.h"

/* The first stays that a block of the trace's dimensions belongs to. */
struct slice_range {
    slice_id least, most;
};

struct timeline {
    struct rows rows;
    struct interval_index slices; /* keyed by site */
    struct sample_index series;
    VECTOR(struct slice_range) dimension_blocks;
    VECTOR(char) dimension_names; /* each ends with a zero */
};

struct timeline timeline_of(const struct trace *trace);
/* Points it at the trace that it was made from, or at a copy of that. */
void timeline_attach(struct timeline *timeline, const struct trace *trace);
archive_function timeline_archive;

/* An index of some of its slices, which are given in the order of `timeline->slices.ids`. */
struct interval_index timeline_part(const struct timeline *timeline, const slice_id *slices,
                                    size_t count);

/* The rows of the trace's dimensions that hold for a slice. The caller frees the vector. */
id_vector timeline_dimensions(const struct timeline *timeline, const struct trace *trace,
                              slice_id slice);

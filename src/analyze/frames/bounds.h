/* Where each frame begins and ends, and which strands or slices are its own. */
#pragma once

#include "analyze/frames/frames.h"
#include "analyze/frames/names.h"

/* Each fills in the list, and `by_strand` or `by_slice`. A strand that it leaves at 0 may still
 * turn out to serve a frame that released it. */

/* A frame has what descends from it, but for a thread or a namesake that outlasts it. */
void frames_from_intervals(const struct workload *workload, struct frames *frames);
/* A frame has what its process did meanwhile, but for what lasted right through it. */
void frames_from_marks(const struct workload *workload, enum frame_source source,
                       struct frames *frames);

/* If all the ranks with frames have as many, their nth frames become one, which lasts as long as
 * the longest of them did. A rank that only waited is then not blamed for the one that it waited
 * for. */
void frames_unite_ranks(const struct trace *trace, struct frames *frames);

/* For qsort. */
static inline int frames_by_begin(const void *left, const void *right)
{
    const struct frame *a = left;
    const struct frame *b = right;
    return a->begin_ns != b->begin_ns ? COMPARE(a->begin_ns, b->begin_ns)
                                      : COMPARE(a->slice, b->slice);
}

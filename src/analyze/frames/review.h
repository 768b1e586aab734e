/* How even the frames are, and why the worst are slow. Frames are ranked without the time for which
 * the kernel kept them off a CPU, since no change to the program would win that back. */
#pragma once

#include "analyze/frames/causes.h"
#include "analyze/granularity/distribution.h"

enum {
    MOST_WORST_FRAMES = 5
};

struct ranked_frame {
    frame_number number;
    int64_t own_ns; /* elapsed, less the time preempted */
};

/* All zero without frames. */
struct frame_review {
    struct distribution elapsed, work, span;
    struct ranked_frame median;
    struct ranked_frame longest; /* by elapsed time alone */
    uint64_t spikes;             /* frames of twice the median or more, and beyond noise */

    /* Those that are clearly slower than the median, the worst first, which is there even if the
     * count is 0. */
    struct ranked_frame worst[MOST_WORST_FRAMES];
    size_t worst_count;
    /* One for each of those, and one for the rest of the slowest 1%. Their `frames` are not kept.
     */
    struct comparison comparisons[MOST_WORST_FRAMES + 1];
    int64_t tail_mean_ns;
};

/* The workload's costs must be times. */
struct frame_review frame_review_of(const struct workload *workload, const struct frames *frames);

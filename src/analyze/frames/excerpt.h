/* A run of some frames alone, for the analyses that take a whole graph. */
#pragma once

#include "analyze/frames/frames.h"

/* Hands on the frames from `first` to `last`, laid end to end in time and in the graph, so that
 * work and span are sums over them. The trace's elapsed time, task count, threads' times and GC
 * pauses become those of that run; its slices keep their own times. */
void frames_excerpt(struct trace *trace, const struct workload *workload,
                    const struct frames *frames, frame_number first, frame_number last,
                    struct graph_sink *sink);

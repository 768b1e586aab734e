/* A trace with its whole graph, for the verbs that need more than the parallelism profile. */
#pragma once

#include "analyze/frames/review.h"
#include "analyze/parallelism.h"
#include "cli/reading.h"

/* --per and --frame. study_read() then narrows the study to those frames. */
extern const struct option_spec per_options[];
bool asks_for_frames(const struct invocation *invocation);

/* Its parts point at each other, so it must not move. */
struct study {
    struct trace trace;
    struct graph graph;
    struct parallelism_profile profile; /* only with STUDY_PROFILE */
    struct workload workload;
    /* Only if asked for, and of the whole run. There is no review under a metric. */
    struct frames frames;
    struct frame_review frame_review;
};

enum study_need {
    STUDY_PROFILE = 1,
    STUDY_SLICES = 2,
    STUDY_EDGES = 4,  /* a trace with no graph is a failure */
    STUDY_FRAMES = 8, /* those of sp_frame() unless others are asked for; it is not narrowed */
};

/* `path` is as for read_trace(). Free the study whether or not this succeeds. */
bool study_read(struct study *study, const struct invocation *invocation, const char *path,
                unsigned needs, struct error *error);
/* Leaves only the frames that were asked for, if any were. The study must have a graph. */
bool study_narrow(struct study *study, const struct invocation *invocation, struct error *error);
void study_free(struct study *study);

/* Fails, with the reason, if the trace has no graph. */
bool require_edges(const struct trace *trace, const char *path, struct error *error);

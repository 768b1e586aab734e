/* A trace with its whole graph, for the verbs that need more than the parallelism profile. */
#pragma once

#include "analyze/parallelism.h"
#include "analyze/workload.h"
#include "cli/reading.h"

/* Its parts point at each other, so it must not move. */
struct study {
    struct trace trace;
    struct graph graph;
    struct parallelism_profile profile; /* only with STUDY_PROFILE */
    struct workload workload;
};

enum study_need {
    STUDY_PROFILE = 1,
    STUDY_SLICES = 2,
    STUDY_EDGES = 4, /* a trace with no graph is a failure */
};

/* `path` is as for read_trace(). Free the study whether or not this succeeds. */
bool study_read(struct study *study, const struct invocation *invocation, const char *path,
                unsigned needs, struct error *error);
void study_free(struct study *study);

/* Fails, with the reason, if the trace has no graph. */
bool require_edges(const struct trace *trace, const char *path, struct error *error);

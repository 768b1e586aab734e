/* All that one load of a trace can give, in the form in which it is cached. */
#pragma once

#include "analyze/parallelism.h"
#include "base/cache.h"
#include "model/graph.h"
#include "model/trace.h"

/* The cache's names for a model with all its parts, with no slices, and with only the trace. */
#define WHOLE_MODEL_PART "whole"
#define GRAPH_MODEL_PART "graph"
#define SLICES_MODEL_PART "slices"

/* A zero-filled one may be freed. */
struct whole_model {
    struct trace trace;
    struct graph graph;
    struct parallelism_profile profile;
};

archive_function whole_model_archive;

static inline void whole_model_free(struct whole_model *model)
{
    whole_model_archive(ARCHIVE_FREEING, model);
    *model = (struct whole_model){0};
}

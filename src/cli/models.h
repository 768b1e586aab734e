/* Reads a trace's model, from the cache if it is there. */
#pragma once

#include "analyze/whole_model.h"
#include "base/error.h"

/* How much room the large arrays may have in memory, before they move to files. */
#define VERB_MEMORY_BYTES ((size_t)1536 << 20)
#define VIEWER_MEMORY_BYTES ((size_t)896 << 20)

void spill_large_models(size_t memory_bytes);

/* Stores the graph that it is given, and folds it too if a profile is wanted. It must not move. */
struct intake {
    struct graph_sink *store, *fold;
    struct graph_tee both;
};

struct graph_sink *intake_start(struct intake *intake, bool wants_profile);
void intake_finish(struct intake *intake, struct graph *graph, struct parallelism_profile *profile);

struct model_needs {
    bool slices, graph;
    bool slices_for_frames; /* as in struct load_options; a cached or growing trace may still lack
                               them */
    bool profile;           /* only with the graph */
    const char *metric;
};

/* `path` is as for read_trace(). The model may have a graph and a profile that were not asked for.
 * Free it whether or not this succeeds. */
bool read_model(struct whole_model *model, const char *path, struct model_needs needs,
                struct error *error);

/* The same without the cache. Any thread may call it, if it shows no progress. */
bool load_model(struct whole_model *model, const char *path, struct model_needs needs,
                bool shows_progress, struct error *error);

/* Its stamp is 0 for a trace that is not to be cached. */
struct cache_key model_cache_key(const char *path);

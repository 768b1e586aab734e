/* The what-if search for when no graph is stored. Each run of the program is folded as if the
 * regions chosen so far had been parallelised, and shows which region to take next. */
#pragma once

#include "analyze/parallelism.h"
#include "analyze/stretch_profile.h"
#include "model/site_keys.h"

struct rerun_region {
    struct stretch stretch; /* in the first run's trace */
    uint64_t key;
    double critical_share;    /* when it was chosen */
    double parallelism_after; /* with it and those before it; 0 until a run has shown that */
};

/* Set the first two fields, and leave the rest zero. */
struct rerun_search {
    double factor, target;
    VECTOR(struct rerun_region) regions;
    /* Of the latest run, with each site's real work, and its span with the regions parallelised. */
    struct parallelism_profile profile;

    struct stretch_profile first_run;
    struct map first_by_key; /* an index into its stretches, plus 1 */
    int64_t smallest_piece;
    struct graph_sink *real, *shrunk, *stretches, *recosting;
    struct graph_tee folds, entry;
};

/* Give the sink to the loader of `trace`. */
struct graph_sink *rerun_begin(struct rerun_search *search, const struct trace *trace);
/* Returns whether it has chosen another region, and so needs another run. */
bool rerun_end(struct rerun_search *search, const struct trace *trace);
void rerun_free(struct rerun_search *search);

/* The file in which `run --runs` leaves how much less each strand of the recording cost in the best
 * of the later runs. After its signature come the summary and the savings, as they are in memory.
 */
#pragma once

#include "load/recording/record_file.h"
#include "model/recosting.h"

struct merge_summary {
    uint64_t runs;
    int64_t work, unmatched_work; /* of the first run */
};

struct saving {
    uint64_t key; /* from saving_key() */
    uint64_t ns;
};

static inline uint64_t saving_key(uint64_t place, int64_t recorded_cost)
{
    return hash_combine(place, (uint64_t)recorded_cost);
}

bool savings_write(const char *recording_path, struct merge_summary summary,
                   const struct saving *savings, size_t count, struct error *error);

/* A zero-filled one holds no runs. */
struct savings {
    struct merge_summary summary;
    struct map ns_by_key;
    struct graph_sink *sink;
};

/* Succeeds too if the recording is of one run. */
bool savings_read(struct savings *savings, const char *recording_path, struct error *error);
/* Notes the merge in the trace, and returns a sink that takes the savings off. */
struct graph_sink *savings_apply(struct savings *savings, struct trace *trace,
                                 struct graph_sink *next);
void savings_free(struct savings *savings);

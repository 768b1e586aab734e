/* Finds each strand's least cost over several runs of one program. Noise only ever adds to a cost,
 * and seldom strikes the same strand twice. A stretch whose strands differ between the runs keeps
 * the first run's costs. */
#pragma once

#include "base/error.h"
#include "model/graph_sink.h"
#include "model/trace.h"

struct merge *merge_start(void);

/* Give the sink to the loader of `trace`, and then end the run. The recording's own comes first. */
struct graph_sink *merge_begin_run(struct merge *merge, const struct trace *trace);
void merge_end_run(struct merge *merge);

/* From then on, the recording loads with the least costs. */
bool merge_save(const struct merge *merge, const char *recording_path, struct error *error);
void merge_free(struct merge *merge);

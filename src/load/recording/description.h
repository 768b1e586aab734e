/* Puts into the trace what a recording says apart from its events. */
#pragma once

#include "load/recording/directory.h"
#include "load/replay/replay.h"
#include "load/symbols/symbols.h"

/* Adds the next process. The caller frees the input's sites. */
struct replay_input describe_process(struct trace *trace, const struct process_index *index);
/* Takes in the sites, notes and counters that the input's index now holds. */
void describe_records(struct trace *trace, struct replay_input *input, struct symbols *symbols,
                      const char *metric);
/* Fails if a metric is wanted, and no process so far has measured it. */
bool check_metric(const struct trace *trace, const char *path, const char *metric,
                  struct error *error);
/* Call it when the replay has finished. */
bool describe_ending(struct trace *trace, const struct recording *recording, struct error *error);

/* For a recording with no process: fails with the reason. */
bool explain_emptiness(struct trace *trace, const struct recording *recording, struct error *error);

/* What a recording says about the ranks of a job, and about those that it lacks. */
#pragma once

#include "load/recording/directory.h"
#include "load/replay/replay.h"

/* Tells the inputs, one for each process, which of the ranks' processes a launcher started. */
void job_mark_launched(const struct recording *recording, struct replay_input *inputs);

/* Fills in trace->job and each process's rank, and adds the notes. */
void job_describe(struct trace *trace, const struct recording *recording);

/* Loads runs in order to compare them. Free each run whether or not these succeed. */
#pragma once

#include "analyze/diff.h"
#include "base/error.h"

/* Takes the costs as recorded, since merging runs would hide the contention that is looked for. */
bool measure_recording(struct measured_run *run, const char *path, const char *metric,
                       struct error *error);

/* Measures both recordings, in the metric and in the counters that they share. */
bool measure_pair(struct measured_run runs[2], char *const paths[2], const char *metric,
                  struct error *error);

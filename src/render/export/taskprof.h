/* TaskProf's CSV files, under its headers. Costs are nanoseconds, or counts of the metric. */
#pragma once

#include "analyze/diff.h"
#include "analyze/overhead.h"
#include "analyze/parallelism.h"
#include "analyze/whatif.h"

#include <stdio.h>

/* parallelism_profile.csv and causal_profile.csv */
void taskprof_write_profile(FILE *file, const struct trace *trace,
                            const struct parallelism_profile *profile);
/* regions_automatic.csv */
void taskprof_write_regions(FILE *file, const struct workload *workload,
                            const struct whatif *whatif);
/* sc_ov_profile.csv */
void taskprof_write_overhead(FILE *file, const struct workload *workload,
                             const struct overhead *overhead);
/* step_diff_file.csv, of a serial run and then a parallel one */
void taskprof_write_differential(FILE *file, const struct diff *diff);

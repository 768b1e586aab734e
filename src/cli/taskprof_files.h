/* Writes TaskProf's files into a directory, under its names. */
#pragma once

#include "base/error.h"
#include "render/export/taskprof.h"

/* Each part that is there makes one file. */
struct taskprof_findings {
    const struct trace *trace, *causal_trace;
    const struct parallelism_profile *profile, *causal;
    const struct workload *workload; /* for the next two */
    const struct whatif *whatif;
    const struct overhead *overhead;
    const struct diff *diff;
};

/* Makes the directory if need be. */
bool taskprof_save(const char *directory, const struct taskprof_findings *findings,
                   struct error *error);

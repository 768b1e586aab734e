#pragma once

#include "analyze/report.h"
#include "render/output.h"

/* Without a graph, the report is empty but for its frames, and the profile is not read. */
void render_report(struct output *out, const struct workload *workload,
                   const struct parallelism_profile *profile, const struct report *report);

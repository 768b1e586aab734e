#pragma once

#include "analyze/report.h"
#include "render/output.h"

void render_report(struct output *out, const struct workload *workload,
                   const struct parallelism_profile *profile, const struct report *report);

/* For a trace that has no graph. */
void render_report_without_graph(struct output *out, const struct trace *trace);

#pragma once

#include "analyze/report.h"
#include "render/output.h"

/* "Fix first" in text, and "fixes" in JSON: pools in trouble, slow frames, and then the graph's. */
void render_fixes(struct output *out, const struct workload *workload, const struct report *report);

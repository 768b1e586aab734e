#pragma once

#include "analyze/fixes.h"
#include "render/output.h"

/* "Fix first" in text, and "fixes" in JSON. `has_loops` if more threads would shorten the span. */
void render_fixes(struct output *out, const struct workload *workload, const fix_vector *fixes,
                  bool has_loops);

#pragma once

#include "analyze/verdict.h"
#include "render/output.h"

void render_report(struct output *out, const struct trace *trace,
                   const struct parallelism_profile *profile, const struct verdict *verdict);

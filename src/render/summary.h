#pragma once

#include "analyze/summary.h"
#include "render/output.h"

void render_summary(struct output *out, const struct trace *trace, const struct summary *summary);

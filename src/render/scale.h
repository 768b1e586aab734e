#pragma once

#include "analyze/scale.h"
#include "render/output.h"

/* The whole answer of the `scale` verb. */
void render_scale(struct output *out, const struct workload *workload,
                  const struct scaling *scaling);

/* For the report: two lines in text, and "predictions" in JSON. */
void render_speedup_row(struct output *out, const struct workload *workload,
                        const struct scaling *scaling);

/* What this recording's predictions take for granted, or NULL. */
const char *prediction_caveat(const struct workload *workload);

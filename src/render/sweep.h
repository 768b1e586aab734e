#pragma once

#include "analyze/sweep.h"
#include "render/output.h"

/* The answer of `run --threads` with several counts. `diff` is of the first run and the last. */
void render_sweep(struct output *out, const sweep_points *points, const struct diff *diff);

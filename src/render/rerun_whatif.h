#pragma once

#include "analyze/rerun_whatif.h"
#include "render/output.h"

/* The answer of `run --online --target`. `real` is the first run's profile. */
void render_rerun_whatif(struct output *out, const struct trace *first_trace,
                         const struct parallelism_profile *real, const struct trace *last_trace,
                         const struct rerun_search *search);

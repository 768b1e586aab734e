#pragma once

#include "analyze/core_time.h"
#include "render/output.h"

/* The whole answer of the `overhead` verb. */
void render_overhead(struct output *out, const struct workload *workload,
                     const struct overhead *overhead, const struct core_time *time);

/* For the report: a bar and one line in text, and "core_time" in JSON. */
void render_core_time_briefly(struct output *out, const struct core_time *time);

/* In text: twenty columns, of which that fraction is filled. */
void render_bar(struct output *out, double fraction);

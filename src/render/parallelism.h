#pragma once

#include "analyze/verdict.h"
#include "render/output.h"

/* The whole answer of the `parallelism` verb. */
void render_parallelism(struct output *out, const struct trace *trace,
                        const struct parallelism_profile *profile, const struct verdict *verdict);

/* Its parts, which the report shares. */

/* In text: "work 3.41 s    span 372 ms    parallelism 9.2". */
void render_work_and_span(struct output *out, const struct trace *trace,
                          const struct parallelism_profile *profile, const struct verdict *verdict);
/* "exact", "at_least", "at_most" or "as_scheduled". */
const char *bound_key(enum bound bound);
/* The "sites" table. */
void render_site_profiles(struct output *out, const struct trace *trace,
                          const struct site_profile *rows, size_t count, int64_t span);

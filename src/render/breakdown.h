#pragma once

#include "analyze/breakdown.h"
#include "render/output.h"

struct breakdown_view {
    size_t top; /* the most rows in one table */
    bool counts_only;
};

void render_breakdown(struct output *out, const struct selection *selection,
                      const struct breakdown *breakdown, struct breakdown_view view);

/* A result of breakdown_of_calls(), as a Graphviz graph of the `top` largest values. */
void render_calls_dot(FILE *file, const struct trace *trace, const struct breakdown *calls,
                      struct breakdown_view view);

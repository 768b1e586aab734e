#pragma once

#include "analyze/parallelism.h"
#include "analyze/site_graph.h"
#include "model/trace.h"

#include <stdio.h>

/* As Graphviz's DOT. */
void render_site_graph(FILE *file, const struct trace *trace,
                       const struct parallelism_profile *profile, const site_edge_vector *edges);

/* The consumer that keeps the graph. */
#pragma once

#include "model/graph.h"

/* Give the sink to a loader, and then finish it, which frees it. */
struct graph_sink *graph_store_start(void);
/* Release the result with graph_free(). */
struct graph graph_store_finish(struct graph_sink *sink);

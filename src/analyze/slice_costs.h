/* Strands' costs, added up for the innermost slice around each. */
#pragma once

#include "model/graph.h"

/* Both return an array that the caller frees, with a cost for each slice and then one for all that
 * lay outside any. */
int64_t *slice_costs(const struct graph *graph, size_t slice_count);
/* Of the strands on the critical path alone. */
int64_t *slice_critical_costs(const struct graph *graph, size_t slice_count);

/* Work and span, which are times unless the trace was loaded with a counter as its metric. */
#pragma once

#include "model/trace.h"
#include "render/output.h"

static inline struct cell cost_cell(const struct trace *trace, int64_t cost)
{
    return trace->metric ? cell_integer(cost) : cell_duration(cost);
}

static inline struct short_text cost_text(const struct trace *trace, int64_t cost)
{
    return trace->metric ? count_text(cost) : duration_text(cost);
}

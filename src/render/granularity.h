#pragma once

#include "analyze/granularity/granularity.h"
#include "render/output.h"

void render_granularity(struct output *out, const struct trace *trace,
                        const struct granularity *granularity);

#pragma once

#include "analyze/path.h"
#include "render/output.h"

void render_path(struct output *out, const struct workload *workload,
                 const struct critical_path *path);

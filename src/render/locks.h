#pragma once

#include "analyze/lock_sites.h"
#include "model/trace.h"
#include "render/output.h"

void render_locks(struct output *out, const struct trace *trace, const lock_site_vector *rows);

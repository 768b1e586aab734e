#pragma once

#include "analyze/report.h"
#include "render/output.h"

/* How far the program scales, or how a service's pool copes. Lasts until output_end(). */
const char *verdict_sentence(struct output *out, const struct workload *workload,
                             const struct report *report);

/* The results of tgp's analyses. In CSV they have the columns of its output files. */
#pragma once

#include "analyze/granularity/aggregation.h"
#include "analyze/granularity/class_filter.h"
#include "analyze/granularity/diagnosis.h"
#include "render/output.h"

void render_diagnosis(struct output *out, const struct diagnosis *diagnosis);
void render_chosen_classes(struct output *out, const struct task_table *table,
                           const struct chosen_classes *chosen, bool with_cpu);
void render_aggregation(struct output *out, struct aggregation aggregation);
/* The table has been filtered, and had these counts before. */
void render_filtering(struct output *out, const struct task_table *table, size_t switches_before,
                      size_t cpu_before);

#pragma once

#include "analyze/queues/queues.h"
#include "render/output.h"

/* The whole answer of the `queues` verb. */
void render_queues(struct output *out, const struct trace *trace, const struct queues *queues);

/* Its parts, which the report shares. The texts last until output_end(). */

/* What is the matter with a pool that was judged, or that nothing is. */
const char *pool_sentence(struct output *out, const struct trace *trace, const struct pool *pool);
/* What to do about it; NULL if it keeps up. */
const char *pool_advice(struct output *out, const struct trace *trace, const struct pool *pool);
/* NULL unless some tasks were left out. */
const char *queues_note(struct output *out, const struct queues *queues);
/* "executors" and "classes". Text lists at most `most_classes` of each pool. Not for CSV. */
void render_queue_tables(struct output *out, const struct trace *trace, const struct queues *queues,
                         size_t most_classes);

/* What every answer starts and ends with: which run it is about, and what the trace lacks. */
#pragma once

#include "model/trace.h"
#include "render/output.h"

/* In text: "sort · OpenMP (libgomp) · 2 threads · 1.89 s · 84,707 tasks · recording complete". */
void render_heading(struct output *out, const struct trace *trace);

/* "OpenMP (libgomp), threads". Lasts until output_end(). */
const char *runtimes_text(struct output *out, const struct trace *trace);

/* Comes before all else: a warning if threads outnumbered the cores, and "warning" in JSON. */
void render_crowding(struct output *out, const struct trace *trace);

/* Sentences in text, and a "notes" array in JSON. Those about edges only `with_graph`. */
void render_notes(struct output *out, const struct trace *trace, bool with_graph);
/* The same with the graph's, and an answer's own sentences first. Those that are NULL are skipped.
 */
void render_notes_after(struct output *out, const struct trace *trace, const char *const *own,
                        size_t own_count);
/* An answer's own sentences first, with or without the graph's. */
void render_all_notes(struct output *out, const struct trace *trace, bool with_graph,
                      const char *const *own, size_t own_count);

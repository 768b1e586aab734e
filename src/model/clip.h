/* Cuts a trace's timeline down to windows, which are laid end to end from time 0. */
#pragma once

#include "base/error.h"
#include "model/clip_sink.h"

/* The slices from `first` on. Strands name slices, so those outside are withdrawn, not removed. */
void clip_slices(struct trace *trace, slice_id first, struct clip_piece piece);

/* Once, at the end: cuts the samples, sets the elapsed time, and says which part the trace is. */
void clip_finish(struct trace *trace, const struct time_window *windows, size_t count);

/* All of that for a trace that was read whole, and whose slices' work is their self time. */
bool clip_whole_trace(struct trace *trace, struct time_window window, struct error *error);

/* "1.5 s to 2 s and 3 s to 4 s". The caller frees it. */
char *windows_text(const struct time_window *windows, size_t count);

/* Cuts a trace down to the slices that someone asked for. */
#pragma once

#include "model/trace.h"

/* A slice passes if it touches the window and meets every other condition. */
struct filter {
    int64_t from_ns, until_ns;
    int64_t min_duration_ns;
    const char *name, *type, *thread; /* shell patterns; NULL matches all */
};

bool filter_keeps_all(const struct filter *filter);

/* Removes the other slices with their dimensions, and the samples outside the window. A slice that
 * stays is left whole, and its parent becomes its nearest ancestor that stays. Returns each old
 * slice's new id, or NO_ID; the caller frees that. */
slice_id *filter_trace(struct trace *trace, const struct filter *filter);

/* Gives each dimension its slice's new id, and removes those whose slice is or becomes NO_ID.
 * With a NULL `new_ids`, slices keep their ids. */
void renumber_dimensions(struct dimensions *table, const slice_id *new_ids);

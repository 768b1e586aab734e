/* Cuts a trace down to the slices that someone asked for. */
#pragma once

#include "model/trace.h"

/* For a table's list of columns: copies `row` of `table` to `kept`. */
#define MOVE_ROW(type, name) table->name[kept] = table->name[row];

/* A slice passes if it meets every condition. */
struct filter {
    int64_t min_duration_ns;
    const char *name, *type, *thread; /* shell patterns; NULL matches all */
};

bool filter_keeps_all(const struct filter *filter);

/* Removes the other slices with their dimensions. The parent of a slice that
 * stays becomes its nearest ancestor that stays. Returns each old
 * slice's new id, or NO_ID; the caller frees that. */
slice_id *filter_trace(struct trace *trace, const struct filter *filter);

/* Gives each dimension its slice's new id, and removes those whose slice is or becomes NO_ID.
 * With a NULL `new_ids`, slices keep their ids. */
void renumber_dimensions(struct dimensions *table, const slice_id *new_ids);

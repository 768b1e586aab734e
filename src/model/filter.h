/* Cuts a trace down to the slices that someone asked for. */
#pragma once

#include "model/trace.h"

/* A slice passes if it meets every condition. */
struct filter {
    int64_t min_duration_ns;
    const char *name, *type, *thread; /* shell patterns; NULL matches all */
};

bool filter_keeps_all(const struct filter *filter);

/* Removes the other slices with their dimensions. The parent of a slice that stays becomes its
 * nearest ancestor that stays, but slices_first_stay() no longer holds. Returns each old slice's
 * new id, or NO_ID; the caller frees that. */
slice_id *filter_trace(struct trace *trace, const struct filter *filter);

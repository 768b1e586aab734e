/* An event's `args`, as dimensions or as samples. `args` may be NULL. */
#pragma once

#include "load/import/chrome/event.h"
#include "load/import/import.h"

/* An object inside gives names such as "data.url"; an array stays JSON text; a null is left out.
 * `slice` is NO_ID for the arguments of an end, whose slice is not known yet. */
void add_dimensions(struct import *import, const struct json *args, slice_id slice);

/* One series for each argument that is a number. */
void add_samples(struct import *import, const struct event *event, process_id process,
                 int64_t time_ns);

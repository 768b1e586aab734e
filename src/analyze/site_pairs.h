/* Which site of one trace is which of another, though the source was edited or moved in between. */
#pragma once

#include "model/trace.h"

/* Returns, for each site of `before`, its id in `after`, which gains those that it lacks. The
 * caller frees the array. */
site_id *site_pairs(const struct trace *before, struct trace *after);

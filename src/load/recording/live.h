/* Loads a recording while its processes are writing it. */
#pragma once

#include "load/load.h"

/* `trace` is fresh from trace_init(). The arguments must last until live_finish(). */
struct live *live_start(struct trace *trace, const char *path, const struct load_options *options);

/* Takes in what has been written since the last call, and destroys what it has no more need of.
 * Returns whether more is waiting already. After a failure it does nothing. */
bool live_consume(struct live *live);

/* Takes in the rest, as far as it has been written by now, and frees `live`. */
bool live_finish(struct live *live, struct error *error);

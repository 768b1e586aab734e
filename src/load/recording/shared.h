/* Reads one peer's share of a job's recording. */
#pragma once

#include "load/load.h"
#include "model/share.h"

/* Every peer calls it, and all succeed or all fail. Only `share->peers` is set, and the share must
 * outlast the trace. There is no graph. */
bool recording_load_share(struct trace *trace, const char *path, struct share *share,
                          struct error *error);

#pragma once

#include "analyze/whatif.h"
#include "render/output.h"

/* `selections` are those that the regions were given by, with the user's `texts` for them. Both
 * are NULL after a search. */
void render_whatif(struct output *out, const struct workload *workload, const struct whatif *whatif,
                   const struct selection *selections, const char *const *texts);

/* Decides whether a recording is complete, and words the reasons if it is not. */
#pragma once

#include "load/recording/directory.h"
#include "model/trace.h"

/* Call it last, when the replay has counted the damage and the launcher's facts are in. */
void completeness_note(struct trace *trace, const struct recording *recording);

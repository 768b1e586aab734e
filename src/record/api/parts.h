/* A part's edges are marks of type "part", named "start" and "stop", with its number as the
 * dimension "part". The command finds the part by them, so no clock has to be converted. */
#pragma once

#include "record/thread.h"

#include <strandprof.h>

/* `edge` is a literal. */
void mark_part(const char *edge, sp_part part);

/* Runs the command on the part, as sp_report() does. `question` is a verb, its arguments and NULL.
 */
SPR_EXPORT bool spr_ask(sp_part part, const char *const *question);

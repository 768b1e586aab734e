/* A part's edges are marks of type "part", named "start" and "stop", with its number as the
 * dimension "part". The command finds the part by them, so no clock has to be converted. */
#pragma once

#include <strandprof.h>

/* `edge` is a literal. */
void mark_part(const char *edge, sp_part part);

/* The live log. */
#pragma once

#include <strandprof.h>

/* Writes one line, if the filter passes the name and values. Those before `first_shown` were shown
 * on an earlier line. */
void log_event(const char *event, uint64_t serial, const char *name, sp_values values,
               size_t first_shown);

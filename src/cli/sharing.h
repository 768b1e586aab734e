/* `mpirun strandprof summary|by|flame`: the ranks read the recording between them, and the first
 * answers for all. */
#pragma once

#include "cli/verb.h"
#include "model/trace.h"

/* A verb that can be shared calls this once its arguments are checked. Where the question needs
 * the whole trace in one place, every rank but the first exits here. */
void sharing_begin(const struct invocation *invocation, bool needs_whole_trace);

/* Whether the next trace is to be read with sharing_read(). */
bool sharing_is_on(void);
/* As read_trace(). From here on, only the first rank has any output. */
bool sharing_read(struct trace *trace, const char *path, struct error *error);
/* False for a rank that must write no file. */
bool sharing_answers(void);

/* What can be told of a trace without loading it. */
#pragma once

#include <stdint.h>

/* The size of its files. */
uint64_t trace_bytes(const char *path);

/* Changes when the trace does. It is 0 for what may change unseen: a pipe, a recording that is
 * still being written, or a path that cannot be read. */
uint64_t trace_stamp(const char *path);

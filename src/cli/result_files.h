/* The files and directories into which verbs save their results. */
#pragma once

#include "base/error.h"

#include <stdio.h>

/* Fails if writing `path` would destroy that trace. Either may be NULL. */
bool result_spares_trace(const char *path, const char *trace_path, struct error *error);

/* It may exist already. */
bool result_make_directory(const char *path, struct error *error);

/* Empties the file, so call it only once the trace has loaded. A NULL path is standard output,
 * which main() checks. Returns NULL on failure. */
FILE *result_open(const char *path, struct error *error);
/* Fails if any write did. */
bool result_close(FILE *file, const char *path, struct error *error);

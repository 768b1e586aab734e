/* Reads another tool's file, of whichever format its content shows it to be. */
#pragma once

#include "load/load.h"

/* As trace_load(). */
bool import_file(struct trace *trace, const char *path, const struct load_options *options,
                 struct error *error);

/* A call tree as pprof's profile.proto, packed with gzip as that format asks. */
#pragma once

#include "analyze/call_tree.h"

#include <stdio.h>

/* The tree's weights are nanoseconds of work. A failure shows in ferror() of the file. */
void export_pprof(FILE *file, const struct trace *trace, const struct call_tree *tree);

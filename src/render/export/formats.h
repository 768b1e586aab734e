/* Writes a trace as other tools read it. A failure shows in ferror() of the file. */
#pragma once

#include "model/flows.h"
#include "model/trace.h"

#include <stdio.h>

struct exported {
    const struct trace *trace;
    flow_vector flows;
};

void export_csv(FILE *file, const struct exported *exported);

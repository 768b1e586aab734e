/* Writes a trace as other tools read it. A failure shows in ferror() of the file. */
#pragma once

#include "model/flows.h"
#include "model/trace.h"

#include <stdio.h>

struct exported {
    const struct trace *trace;
    flow_vector flows;
};

void export_chrome(FILE *file, const struct exported *exported);
void export_perfetto(FILE *file, const struct exported *exported);
void export_tfprof_json(FILE *file, const struct exported *exported);
void export_tfpx(FILE *file, const struct exported *exported);
void export_csv(FILE *file, const struct exported *exported);

/* A format that `export` writes. A file in cli/exporters announces it with EXPORTER(). */
#pragma once

#include "cli/verb.h"
#include "render/export/formats.h"

/* An exporter has either `write` or `run`. */
struct exporter {
    const char *name;  /* the value of --to */
    bool is_binary;    /* so not for a terminal */
    bool takes_metric; /* it holds work, and not only a timeline */

    /* For a format that is one file about one trace, which has been loaded and filtered. */
    void (*write)(FILE *file, const struct exported *exported);
    bool needs_flows;

    /* For any other. It reads the operands, of which there are at most `max_traces`, and writes
     * `path`, the value of -o. Filters are refused. Returns the exit status. */
    int (*run)(const struct invocation *invocation, const char *path);
    size_t max_traces;
};

/* The linker gathers these, so adding a format touches no other code. */
#define EXPORTER(definition)                                                                       \
    __attribute__((used, section("strandprof_exporters"))) static const struct exporter            \
        *const registered_##definition = &(definition)

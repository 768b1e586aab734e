/* Reads a trace into the model. */
#pragma once

#include "base/error.h"
#include "model/graph_sink.h"
#include "model/trace.h"

struct load_options {
    struct graph_sink *graph;     /* NULL if the task graph is not wanted */
    struct time_window window;    /* the trace is cut down to this */
    bool keep_slices;             /* with their dimensions, and the samples */
    bool slices_for_frames;       /* keep them too if the sites, read ahead, show frame marks */
    bool keep_objects;            /* with the slices; calling contexts are then spelt as tgp does */
    const char *metric;           /* a counter to take as each strand's cost; NULL for CPU time */
    bool first_run_only;          /* leave out what `run --runs` learnt from the later runs */
    const char *taskflow_version; /* which wrote a .tfp file that does not say; may be NULL */
    void (*progress)(double fraction); /* may be NULL */
};

/* `trace` is fresh from trace_init(). Damage that leaves something to read is no failure: it is
 * counted in the trace, and noted as NOTE_INCOMPLETE. */
bool trace_load(struct trace *trace, const char *path, const struct load_options *options,
                struct error *error);

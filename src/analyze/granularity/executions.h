/* The executions of a trace: tasks, threads, team members and loop pieces, each with all its stays
 * and the regions inside it. The program's first thread is none. Where a trace has none of these,
 * its regions stand in for them. */
#pragma once

#include "model/trace.h"

struct execution {
    slice_id slice; /* its first stay */
    bool is_unfinished;
    int64_t end_ns;
    int64_t size; /* its work, or the trace's metric, without that of executions nested in it */
};

typedef VECTOR(struct execution) execution_vector;

/* In the order of their slices. The caller frees the vector. */
execution_vector executions_of(const struct trace *trace);

bool is_gc_pause(const struct trace *trace, slice_id slice);

/* What sites with the same code share: the name, or else the function, or else the type. */
string_id site_class(const struct trace *trace, site_id site);

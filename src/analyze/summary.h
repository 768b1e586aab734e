/* How many slices there were and how long they took, by type, by name and by worker. */
#pragma once

#include "model/trace.h"

/* Of finished slices. A slice's duration holds those of the slices nested in it. */
struct duration_stats {
    uint64_t count;
    int64_t total_ns, min_ns, max_ns;
};

struct summary_row {
    uint32_t subject; /* one of the row's sites; by worker, the thread */
    struct duration_stats stats;
};

typedef VECTOR(struct summary_row) summary_rows;

struct summary {
    struct duration_stats all;
    uint64_t unfinished;
    uint32_t threads;              /* that have a slice */
    double utilisation;            /* the workers' work, over the time that they had */
    summary_rows by_type, by_name; /* the largest total first */
    summary_rows by_worker;        /* every thread that is not a service thread, in order */
};

struct summary summary_of(const struct trace *trace);
void summary_free(struct summary *summary);

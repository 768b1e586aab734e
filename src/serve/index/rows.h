/* Gives each slice a row of the timeline, in which none overlap. */
#pragma once

#include "model/trace.h"
#include "serve/index/intervals.h"

struct row {
    thread_id thread;
    uint32_t depth;
    uint32_t lane; /* above 0 for slices that overlap others of their depth */
};

struct rows {
    VECTOR(struct row) rows; /* by process, executor, thread, depth and lane */
    id_vector by_slice;      /* NO_ID for one that is never shown */
    id_vector by_thread;     /* its first */
};

struct rows rows_of(const struct trace *trace);
void rows_archive(struct archive *archive, struct rows *rows);

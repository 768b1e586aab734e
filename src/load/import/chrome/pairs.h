/* Matches begin events with end events: on each thread, by stack, after a stable sort by time. */
#pragma once

#include "load/import/import.h"

struct bracket {
    int64_t time_ns;
    uint32_t thread : 31, is_end : 1;
    uint32_t subject; /* of a begin, its slice; of an end, its place in `rows` plus one, or 0 */
};

struct row_range {
    uint32_t begin, end;
};

/* Zero-filled at first. */
struct pairs {
    VECTOR(struct bracket) brackets;
    VECTOR(struct row_range) rows; /* the dimensions that came with ends */
};

void pairs_begin(struct pairs *pairs, const struct trace *trace, slice_id slice);
/* The trace's dimensions from `first_row` on came with it. */
void pairs_end(struct pairs *pairs, const struct trace *trace, thread_id thread, int64_t time_ns,
               size_t first_row);

/* Gives the slices their durations and levels, counts what has no match, and frees the pairs. */
void pairs_finish(struct pairs *pairs, struct trace *trace);

/* The events that have to be replayed for one window of one period. */
#pragma once

#include "load/recording/coverage.h"
#include "load/recording/stream_cut.h"

struct piece_stream {
    process_id process;
    bool is_in_window; /* its thread is; the others only make edges */
    struct stream_rest rest;
};

typedef VECTOR(struct piece_stream) piece_stream_vector;

/* In the order of their processes. Free the streams whether or not this succeeds. */
bool piece_streams_find(piece_stream_vector *streams, const struct recording *recording,
                        const struct coverage *coverage, const struct covered_period *period,
                        struct time_window window, struct error *error);
void piece_streams_free(piece_stream_vector *streams);

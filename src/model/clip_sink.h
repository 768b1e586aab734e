/* Hands on the part of a graph that lies in a window of time. Strands that cross its edges are cut
 * in proportion, and a task is handed on only if it or a descendant runs inside. Edges that pass
 * through strands outside the window are kept. */
#pragma once

#include "model/graph_sink.h"
#include "model/trace.h"

struct clip_piece {
    struct time_window window;
    int64_t start_ns;         /* what its from_ns becomes */
    const thread_id *threads; /* each one's new id, or NO_ID; NULL if they keep theirs */
    /* Tasks end when they really did, so one that has not ended is still under way. */
    bool ends_are_timely;
    bool has_sequel;
};

/* With several pieces, each follows the whole of the one before. `next` may be NULL. */
struct graph_sink *clip_sink_start(struct graph_sink *next, bool has_several_pieces);
/* Tasks and points of the piece before are forgotten. */
void clip_sink_begin_piece(struct graph_sink *sink, struct clip_piece piece);

/* Of what it handed on. */
struct clip_totals {
    uint64_t task_count;
    int64_t span;
};

/* Frees the sink. */
struct clip_totals clip_sink_finish(struct graph_sink *sink);

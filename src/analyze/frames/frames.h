/* A run cut into frames: the instances of a region or task, or the intervals between marks. A
 * request or a time step is a frame too. */
#pragma once

#include "analyze/workload.h"
#include "base/error.h"

/* From 1, in the order in which the frames began; 0 is none. */
typedef uint32_t frame_number;

struct frame {
    slice_id slice;       /* its first stay, or the mark that begins it */
    thread_id end_thread; /* the one that it ended on */
    int64_t begin_ns;     /* a task's is when it joined the queue */
    int64_t end_ns;
    int64_t work;

    /* These need a graph. */
    int64_t span;
    strand_id last;      /* the strand with which it ended, or NO_ID */
    stretch_id heaviest; /* the code with the most of its critical path */
    int64_t heaviest_cost;
};

struct frames {
    string_id name; /* 0 if there are no frames */
    bool are_marked;
    bool are_united; /* each is one step of several ranks */
    VECTOR(struct frame) list;
    uint64_t cut_short;                       /* those left out, of which a part was not recorded */
    VECTOR(frame_number) by_slice, by_strand; /* the first unless frames_have_legs() */
};

/* Whether the graph says what each moment was waiting for. Another tool's flows do not. */
static inline bool frames_have_legs(const struct trace *trace)
{
    return trace->has_graph && !trace->is_imported;
}

static inline struct frame *frame_at(const struct frames *frames, frame_number number)
{
    return &frames->list.items[number - 1];
}

static inline int64_t frame_elapsed_ns(const struct frame *frame)
{
    return frame->end_ns - frame->begin_ns;
}

/* The workload's trace must have slices. A NULL name takes the most frequent of sp_frame()'s, and
 * finds no frames if there is none; any other name fails unless it has a whole frame. Free the
 * frames in either case. */
bool frames_find(const struct workload *workload, const char *name, struct frames *frames,
                 struct error *error);
void frames_free(struct frames *frames);

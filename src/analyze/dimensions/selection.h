/* The slices that a question is about: those in a stretch of time that meet some conditions. */
#pragma once

#include "analyze/dimensions/catalog.h"
#include "base/numbers.h"

struct window {
    int64_t from_ns, to_ns; /* slices are cut to these */
    slice_id start, stop;   /* a part's marks, or NO_ID; only what began between them counts */
};

#define WHOLE_RUN ((struct window){INT64_MIN, INT64_MAX, NO_ID, NO_ID})

/* The window of the part "NUMBER" or "PID.NUMBER", as sp_start() and sp_stop() marked it. */
bool window_of_part(const struct trace *trace, const char *part, struct window *window,
                    struct error *error);

struct extent {
    int64_t begin, end;
};

struct selection {
    const struct trace *trace;
    struct window window;
    VECTOR(slice_id) slices; /* thread by thread, in the order in which they began */
    /* By slice: the time for which it was the last begun of those open on its thread. */
    int64_t *self_ns;
    /* NULL unless the trace has a metric. By slice: where it lies if its thread's clock is that
     * counter, in which the self and profiled times then are too. */
    struct extent *counted;
    /* Of the window, whatever conditions were applied since. */
    int64_t elapsed_ns, profiled_ns;
    uint64_t records;
};

struct selection selection_of(const struct trace *trace, struct window window);
void selection_free(struct selection *selection);

/* Keeps the slices that meet a condition: DIMENSION, one of = != ~ !~ < <= > >=, and a value. */
bool selection_narrow(struct selection *selection, struct catalog *catalog, const char *condition,
                      struct error *error);

static inline int64_t selection_begin_ns(const struct selection *selection, slice_id slice)
{
    return max_i64(selection->trace->slices.begin_ns[slice], selection->window.from_ns);
}

static inline int64_t selection_end_ns(const struct selection *selection, slice_id slice)
{
    const struct slices *slices = &selection->trace->slices;
    return min_i64(slices->begin_ns[slice] + slices->duration_ns[slice], selection->window.to_ns);
}

/* In time, or in the trace's metric. */
static inline struct extent selection_extent(const struct selection *selection, slice_id slice)
{
    return selection->counted ? selection->counted[slice]
                              : (struct extent){selection_begin_ns(selection, slice),
                                                selection_end_ns(selection, slice)};
}

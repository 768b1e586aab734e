/* Slices, their dimensions, and samples: all that has a place on a timeline. */
#pragma once

#include "base/string_table.h"
#include "model/columns.h"
#include "model/ids.h"

enum slice_kind {
    SLICE_TASK,  /* a task's stay on a thread */
    SLICE_PIECE, /* a piece of a shared loop */
    SLICE_REGION,
    SLICE_MARK,      /* an instant */
    SLICE_WITHDRAWN, /* was the runtime's own: has no length or children, and is never shown */
    SLICE_ASYNC, /* another tool's interval that no thread runs: on a timeline, but in no total */
};

enum slice_flag {
    SLICE_UNFINISHED = 1, /* its end is only the last that was heard of its thread */
    SLICE_CONTINUED = 2,  /* not the first stay of its task or region, so not counted again */
    SLICE_INLINE = 4,     /* a task that was never handed to a scheduler */
    SLICE_CUT = 8,        /* the rest of its task or region lies outside the part that was loaded */
};

/* A slice comes after its parent. One thread's slices are in the order in which they began. */
#define SLICE_COLUMNS(X)                                                                           \
    X(int64_t, begin_ns)                                                                           \
    X(int64_t, duration_ns)                                                                        \
    X(int64_t, work_ns) /* on a CPU, in this slice and in none nested in it */                     \
    X(thread_id, thread)                                                                           \
    X(site_id, site)                                                                               \
    X(slice_id, parent)      /* logical: what created or encloses it; or NO_ID */                  \
    X(uint32_t, depth)       /* how many slices enclose it on its thread */                        \
    X(uint32_t, since_first) /* of a later stay: its id, less that of the first */                 \
    X(uint8_t, kind)                                                                               \
    X(uint8_t, flags)

DECLARE_COLUMNS(slices, SLICE_COLUMNS);

static inline int64_t slices_end_ns(const struct slices *slices, slice_id slice)
{
    return slices->begin_ns[slice] + slices->duration_ns[slice];
}

/* The first stay of the same task or region. The stays share their dimensions. */
static inline slice_id slices_first_stay(const struct slices *slices, slice_id slice)
{
    return slices->flags[slice] & SLICE_CONTINUED ? slice - slices->since_first[slice] : slice;
}

static inline void slices_continue(struct slices *slices, slice_id slice, slice_id earlier_stay)
{
    slices->flags[slice] |= SLICE_CONTINUED;
    slices->since_first[slice] = slice - slices_first_stay(slices, earlier_stay);
}

enum dimension_kind {
    DIMENSION_TEXT,
    DIMENSION_INTEGER,
    DIMENSION_REAL,
    DIMENSION_BOOLEAN
};

union dimension_value {
    int64_t integer; /* also a string_id, and 0 or 1 */
    double real;
};

/* In no order of slices. Of two values with one name and slice, the later holds. */
#define DIMENSION_COLUMNS(X)                                                                       \
    X(slice_id, slice)                                                                             \
    X(string_id, name)                                                                             \
    X(union dimension_value, value)                                                                \
    X(uint8_t, kind)                                                                               \
    X(uint8_t, at_end) /* given when the slice ended */

DECLARE_COLUMNS(dimensions, DIMENSION_COLUMNS);

/* Gives each dimension its slice's new id, and removes those whose slice is or becomes NO_ID.
 * With a NULL `new_ids`, slices keep their ids. */
void renumber_dimensions(struct dimensions *table, const slice_id *new_ids);

#define SAMPLE_COLUMNS(X)                                                                          \
    X(int64_t, time_ns)                                                                            \
    X(double, value)                                                                               \
    X(string_id, name)                                                                             \
    X(process_id, process)

DECLARE_COLUMNS(samples, SAMPLE_COLUMNS);

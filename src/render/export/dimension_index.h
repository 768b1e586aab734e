/* Finds one slice's dimensions. */
#pragma once

#include "model/trace.h"

typedef VECTOR(uint32_t) row_vector;

struct dimension_index {
    const struct dimensions *dimensions;
    uint32_t *first, *next; /* by slice and by row: a row plus one, or 0 */
    uint32_t *positions;    /* by name: where in `found` it may be */
    row_vector found;
};

struct dimension_index dimension_index_of(const struct trace *trace);
void dimension_index_free(struct dimension_index *index);

/* The rows that hold, one for each name. Valid until the next call. */
const row_vector *dimension_rows(struct dimension_index *index, slice_id slice);

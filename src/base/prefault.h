/* Has another core make ready the pages that are about to be written. The kernel clears each fresh
 * page, which otherwise takes a third of the time of loading a large trace. */
#pragma once

#include "base/vector.h"

enum {
    PREFAULT_RANGES = 16
};

/* A zero-filled one is empty. */
struct prefault {
    struct {
        char *start;
        size_t bytes;
    } ranges[PREFAULT_RANGES];
    size_t count;
};

/* Adds the range, unless the page before it, which must exist, is all zero. */
void prefault_if_dense(struct prefault *pages, void *start, size_t bytes);

/* Does not wait. It changes no contents, so the ranges may be moved or freed meanwhile. */
void prefault_start(const struct prefault *pages);

void prefault_block(void *start, size_t bytes);

/* Gives an empty vector that many items, all of which are about to be written. */
#define vector_prepare(vector, wanted)                                                             \
    ((vector)->count = (wanted), vector_reserve(vector, (vector)->count),                          \
     prefault_block((vector)->items, (vector)->count * sizeof *(vector)->items))

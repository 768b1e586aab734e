/* A priority queue that yields the smallest key first, and of equal keys the smallest value.
 * A zero-filled heap is empty; release it with vector_free(). */
#pragma once

#include "base/vector.h"

#include <stdint.h>

struct heap_entry {
    int64_t key;
    uint32_t value;
};

typedef VECTOR(struct heap_entry) min_heap;

void heap_push(min_heap *heap, int64_t key, uint32_t value);
/* The heap must not be empty. */
struct heap_entry heap_pop(min_heap *heap);

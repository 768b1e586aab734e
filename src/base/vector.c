#include "base/vector.h"

void *vector_grow_items(void *items, size_t *capacity, size_t wanted, size_t item_bytes)
{
    size_t old_capacity = *capacity;
    *capacity = old_capacity ? old_capacity * 2 : 4;
    if (*capacity < wanted)
        *capacity = wanted;
    return block_grow(items, old_capacity * item_bytes, *capacity * item_bytes);
}

/* A growable array. A zero-filled vector is empty. Growing moves the items, and the macros
 * evaluate their vector argument more than once. */
#pragma once

#include "base/memory.h"

#include <stdlib.h>

#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define VECTOR_EACH(item, vector)                                                                  \
    for (__typeof__(&*(vector)->items) item = (vector)->items;                                     \
         (vector)->count && item != (vector)->items + (vector)->count; item++)

/* Room that has never held an item is zero. */
#define vector_reserve(vector, wanted)                                                             \
    ((void)(__builtin_expect((size_t)(wanted) > (vector)->capacity, 0) &&                          \
            ((vector)->items = vector_grow_items((vector)->items, &(vector)->capacity, (wanted),   \
                                                 sizeof *(vector)->items))))

/* Tells the static analyser that the vector has room for an item, where it cannot see that. */
#define vector_assume_items(vector) ((vector)->items ? (void)0 : __builtin_unreachable())

/* The item must not be computed from the vector's own count. */
#define vector_push(vector, ...)                                                                   \
    (vector_reserve(vector, (vector)->count + 1), vector_assume_items(vector),                     \
     (void)((vector)->items[(vector)->count++] = (__VA_ARGS__)))

/* Lengthens the vector, if need be, so that `index` is valid. */
#define vector_cover(vector, index)                                                                \
    ((void)((size_t)(index) >= (vector)->count &&                                                  \
            (vector_reserve(vector, (size_t)(index) + 1), (vector)->count = (size_t)(index) + 1)), \
     vector_assume_items(vector))

#define vector_last(vector) ((vector)->items[(vector)->count - 1])
#define vector_pop(vector) ((vector)->items[--(vector)->count])

#define vector_sort(vector, compare)                                                               \
    ((vector)->count ? qsort((vector)->items, (vector)->count, sizeof *(vector)->items, compare)   \
                     : (void)0)

#define vector_free(vector)                                                                        \
    (block_free((vector)->items, (vector)->capacity * sizeof *(vector)->items),                    \
     (vector)->items = NULL, (void)((vector)->count = (vector)->capacity = 0))

/* For qsort callbacks: negative, zero or positive. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

__attribute__((returns_nonnull)) void *vector_grow_items(void *items, size_t *capacity,
                                                         size_t wanted, size_t item_bytes);

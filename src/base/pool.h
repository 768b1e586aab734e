/* Items named by small indices that are reused, so that memory follows what is alive. Index 0 is
 * never handed out and stands for "none". Taking an index moves the items, and leaves the new item
 * as its last user left it: zero, the first time. */
#pragma once

#include "base/vector.h"

#include <stdint.h>

#define POOL(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
        VECTOR(uint32_t) unused;                                                                   \
    }

#define pool_take(pool)                                                                            \
    ((pool)->unused.count                                                                          \
         ? (vector_assume_items(pool), vector_pop(&(pool)->unused))                                \
         : ((pool)->count += !(pool)->count, vector_reserve(pool, (pool)->count + 1),              \
            vector_assume_items(pool), (uint32_t)(pool)->count++))

#define pool_return(pool, index) vector_push(&(pool)->unused, index)
#define pool_free(pool) (vector_free(&(pool)->unused), vector_free(pool))

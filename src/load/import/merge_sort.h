/* A stable sort of indices that is quick on what traces hold: a few long runs that are in order. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef bool precedes_function(const void *context, uint32_t a, uint32_t b);

__attribute__((always_inline)) static inline size_t end_of_run(const uint32_t *items, size_t begin,
                                                               size_t count,
                                                               precedes_function *precedes,
                                                               const void *context)
{
    size_t end = begin + (begin < count);
    while (end < count && !precedes(context, items[end], items[end - 1]))
        end++;
    return end;
}

/* `scratch` is as long as `items`. Inline, so that the comparison is too. */
__attribute__((always_inline)) static inline void merge_sort(uint32_t *items, uint32_t *scratch,
                                                             size_t count,
                                                             precedes_function *precedes,
                                                             const void *context)
{
    /* Runs wait to be merged as the digits of a binary counter do, which keeps to the cache. */
    size_t begins[64];
    size_t waiting = 0;
    for (size_t end = 0, runs = 1; end < count; runs++) {
        begins[waiting++] = end;
        end = end_of_run(items, end, count, precedes, context);
        size_t merges = end == count ? waiting : (size_t)__builtin_ctzll(runs);
        for (; merges && waiting > 1; merges--) {
            size_t right = begins[--waiting];
            size_t out = right;
            while (out > begins[waiting - 1] && precedes(context, items[right], items[out - 1]))
                out--;
            size_t left_count = right - out;
            memcpy(scratch, items + out, left_count * sizeof *items);
            for (size_t left = 0; left < left_count;)
                items[out++] = right < end && precedes(context, items[right], scratch[left])
                                   ? items[right++]
                                   : scratch[left++];
        }
    }
}

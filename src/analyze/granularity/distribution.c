#include "analyze/granularity/distribution.h"

#include <string.h>

enum {
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS
};

static int by_size(const void *left, const void *right)
{
    return COMPARE(*(const int64_t *)left, *(const int64_t *)right);
}

static void radix_sort(int64_t *sizes, size_t count)
{
    int64_t used_bits = 0;
    for (size_t i = 0; i < count; i++)
        used_bits |= sizes[i];
    int64_t *sorted = memory_zeroed(count, sizeof *sorted);
    for (unsigned shift = 0; shift < 63 && used_bits >> shift; shift += DIGIT_BITS) {
        size_t places[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            places[(sizes[i] >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            places[digit] += places[digit - 1];
        for (size_t i = 0; i < count; i++)
            sorted[places[(sizes[i] >> shift) % DIGITS]++] = sizes[i];
        memcpy(sizes, sorted, count * sizeof *sizes);
    }
    free(sorted);
}

void sizes_sort(size_vector *sizes)
{
    if (sizes->count < DIGITS)
        vector_sort(sizes, by_size);
    else
        radix_sort(sizes->items, sizes->count);
}

struct distribution distribution_of(size_vector *sizes)
{
    size_t count = sizes->count;
    if (!count)
        return (struct distribution){0};
    sizes_sort(sizes);
    const int64_t *sorted = sizes->items;
    struct distribution distribution = {.count = count,
                                        .min = sorted[0],
                                        .p1 = sorted[count / 100],
                                        .p5 = sorted[count * 5 / 100],
                                        .p50 = sorted[count / 2],
                                        .p95 = sorted[count * 95 / 100],
                                        .p99 = sorted[count * 99 / 100],
                                        .max = sorted[count - 1]};
    size_t decade = 0;
    uint64_t decade_end = 10;
    for (size_t i = 0; i < count; i++) {
        for (; (uint64_t)sorted[i] >= decade_end; decade_end *= 10)
            decade++;
        distribution.by_decade[decade]++;
        distribution.total += (double)sorted[i];
    }
    distribution.mean = distribution.total / (double)count;
    return distribution;
}

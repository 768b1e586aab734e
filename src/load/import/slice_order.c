#include "load/import/slice_order.h"

#include "load/import/merge_sort.h"

static inline bool begins_first(const void *context, slice_id a, slice_id b)
{
    const struct slices *slices = context;
    return slices->begin_ns[a] < slices->begin_ns[b];
}

static inline bool begins_first_or_is_longer(const void *context, slice_id a, slice_id b)
{
    const struct slices *slices = context;
    return slices->begin_ns[a] != slices->begin_ns[b]
               ? slices->begin_ns[a] < slices->begin_ns[b]
               : slices->duration_ns[a] > slices->duration_ns[b];
}

static bool is_in_order(const struct import *import)
{
    const struct slices *slices = &import->trace->slices;
    slice_id *after_last = memory_zeroed(import->trace->threads.count, sizeof *after_last);
    bool in_order = true;
    for (slice_id slice = 0; slice < slices->count && in_order; slice++) {
        thread_id thread = slices->thread[slice];
        slice_id last = after_last[thread] ? after_last[thread] - 1 : slice;
        in_order = import->lacks_levels.items[thread]
                       ? !begins_first_or_is_longer(slices, slice, last)
                       : !begins_first(slices, slice, last);
        after_last[thread] = slice + 1;
    }
    free(after_last);
    return in_order;
}

/* Each thread keeps the rows that it has, so that most slices move only a little way. */
static void find_order(const struct import *import, slice_id *order, slice_id *by_thread)
{
    const struct slices *slices = &import->trace->slices;
    size_t thread_count = import->trace->threads.count;
    uint32_t *begins = memory_zeroed(thread_count + 1, sizeof *begins);
    uint32_t *next = memory_zeroed(thread_count, sizeof *next);
    for (slice_id slice = 0; slice < slices->count; slice++)
        begins[slices->thread[slice] + 1]++;
    for (thread_id thread = 0; thread < thread_count; thread++)
        begins[thread + 1] += begins[thread];
    memcpy(next, begins, thread_count * sizeof *next);
    for (slice_id slice = 0; slice < slices->count; slice++)
        by_thread[next[slices->thread[slice]]++] = slice;

    for (thread_id thread = 0; thread < thread_count; thread++) {
        slice_id *own = by_thread + begins[thread];
        size_t count = begins[thread + 1] - begins[thread];
        if (import->lacks_levels.items[thread])
            merge_sort(own, order, count, begins_first_or_is_longer, slices);
        else
            merge_sort(own, order, count, begins_first, slices);
    }
    for (slice_id slice = 0; slice < slices->count; slice++)
        order[slice] = by_thread[begins[slices->thread[slice]]++];
    free(begins);
    free(next);
}

/* Gathers a column into a spare one of its type, and swaps the two. */
#define REORDER(column, spare)                                                                     \
    do {                                                                                           \
        __typeof__(column) from = (column);                                                        \
        __typeof__(column) to = (spare);                                                           \
        for (size_t row = 0; row < count; row++)                                                   \
            to[row] = from[order[row]];                                                            \
        (column) = to;                                                                             \
        (spare) = from;                                                                            \
    } while (0)

/* A column that is all zero is left alone, so that it still takes no memory. */
static void reorder_bytes(uint8_t *column, const slice_id *order, size_t count, uint8_t *scratch)
{
    if (!column[0] && memcmp(column, column + 1, count - 1) == 0)
        return;
    memcpy(scratch, column, count);
    for (size_t row = 0; row < count; row++)
        column[row] = scratch[order[row]];
}

slice_id *order_slices(struct import *import)
{
    if (is_in_order(import))
        return NULL;
    struct slices *slices = &import->trace->slices;
    size_t count = slices->count;
    slice_id *order = memory_zeroed(count, sizeof *order);
    find_order(import, order, slices->parent);
    REORDER(slices->begin_ns, slices->work_ns);
    REORDER(slices->duration_ns, slices->work_ns);
    REORDER(slices->site, slices->parent);
    REORDER(slices->depth, slices->parent);
    reorder_bytes(slices->kind, order, count, (uint8_t *)slices->parent);
    reorder_bytes(slices->flags, order, count, (uint8_t *)slices->parent);

    for (slice_id slice = 0; slice < count; slice++)
        slices->parent[order[slice]] = slice;
    slice_id *new_ids = memcpy(order, slices->parent, count * sizeof *order);
    renumber_dimensions(&import->trace->dimensions, new_ids);
    return new_ids;
}

#include "load/import/chrome/pairs.h"

#include "load/import/merge_sort.h"

void pairs_begin(struct pairs *pairs, const struct trace *trace, slice_id slice)
{
    vector_push(&pairs->brackets, (struct bracket){trace->slices.begin_ns[slice],
                                                   trace->slices.thread[slice], false, slice});
}

void pairs_end(struct pairs *pairs, const struct trace *trace, thread_id thread, int64_t time_ns,
               size_t first_row)
{
    bool has_rows = trace->dimensions.count > first_row;
    if (has_rows)
        vector_push(&pairs->rows,
                    (struct row_range){(uint32_t)first_row, (uint32_t)trace->dimensions.count});
    vector_push(&pairs->brackets, (struct bracket){time_ns, thread, true,
                                                   has_rows ? (uint32_t)pairs->rows.count : 0});
}

static inline bool is_earlier(const void *context, uint32_t a, uint32_t b)
{
    const struct bracket *brackets = context;
    return brackets[a].time_ns < brackets[b].time_ns;
}

/* Returns NULL if each thread's brackets are in order as they are. */
static uint32_t *order_of(const struct pairs *pairs, size_t thread_count)
{
    size_t count = pairs->brackets.count;
    uint32_t *after_last = memory_zeroed(thread_count, sizeof *after_last);
    uint32_t sorted = 0;
    for (; sorted < count; sorted++) {
        uint32_t *after = &after_last[pairs->brackets.items[sorted].thread];
        if (*after && is_earlier(pairs->brackets.items, sorted, *after - 1))
            break;
        *after = sorted + 1;
    }
    free(after_last);
    if (sorted == count)
        return NULL;

    uint32_t *order = memory_zeroed(count, sizeof *order);
    uint32_t *scratch = memory_zeroed(count, sizeof *scratch);
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    merge_sort(order, scratch, count, is_earlier, pairs->brackets.items);
    free(scratch);
    return order;
}

/* `open` is the thread's innermost open slice. The slices' parents are the rest of its stack. */
static void match(const struct pairs *pairs, struct trace *trace, const struct bracket *bracket,
                  slice_id *open)
{
    struct slices *slices = &trace->slices;
    if (!bracket->is_end) {
        slices->parent[bracket->subject] = *open;
        slices->depth[bracket->subject] = *open == NO_ID ? 1 : slices->depth[*open] + 1;
        *open = bracket->subject;
    } else if (*open == NO_ID) {
        trace->damage.stray_ends++;
    } else {
        slices->duration_ns[*open] = bracket->time_ns - slices->begin_ns[*open];
        struct row_range rows =
            bracket->subject ? pairs->rows.items[bracket->subject - 1] : (struct row_range){0};
        for (uint32_t row = rows.begin; row < rows.end; row++)
            trace->dimensions.slice[row] = *open;
        *open = slices->parent[*open];
    }
}

void pairs_finish(struct pairs *pairs, struct trace *trace)
{
    struct slices *slices = &trace->slices;
    uint32_t *order = order_of(pairs, trace->threads.count);
    slice_id *open = memory_zeroed(trace->threads.count, sizeof *open);
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        open[thread] = NO_ID;
    for (size_t i = 0; i < pairs->brackets.count; i++) {
        const struct bracket *bracket = &pairs->brackets.items[order ? order[i] : i];
        match(pairs, trace, bracket, &open[bracket->thread]);
    }
    for (thread_id thread = 0; thread < trace->threads.count; thread++) {
        for (slice_id slice = open[thread]; slice != NO_ID; slice = slices->parent[slice]) {
            slices->duration_ns[slice] =
                trace->threads.items[thread].end_ns - slices->begin_ns[slice];
            slices->flags[slice] |= SLICE_UNFINISHED;
            trace->damage.missing_ends++;
        }
    }
    if (trace->damage.stray_ends)
        renumber_dimensions(&trace->dimensions, NULL);
    free(open);
    free(order);
    vector_free(&pairs->brackets);
    vector_free(&pairs->rows);
}

#include "load/import/chrome/flow_ends.h"

#include "base/numbers.h"

static int by_thread_and_time(const void *left, const void *right)
{
    const struct flow_end *a = left;
    const struct flow_end *b = right;
    int order = COMPARE(a->thread, b->thread);
    order = order ? order : COMPARE(a->time_ns, b->time_ns);
    return order ? order : COMPARE(a->binding, b->binding);
}

struct binder {
    struct flow_end *next, *end; /* of one thread's ends */
    slice_id open;               /* the last slice to begin, or one of its ancestors */
    slice_id last_begun, last_closed;
};

/* A slice that ends at that very time counts only if no other encloses it. */
static slice_id enclosing_slice(const struct slices *slices, struct binder *binder, int64_t time_ns)
{
    while (binder->open != NO_ID && slices_end_ns(slices, binder->open) <= time_ns) {
        binder->last_closed = binder->open;
        binder->open = slices->parent[binder->open];
    }
    bool just_closed =
        binder->last_closed != NO_ID && slices_end_ns(slices, binder->last_closed) == time_ns;
    return binder->open == NO_ID && just_closed ? binder->last_closed : binder->open;
}

/* Of a slice and its ancestors, the one that a flow's end names by its depth; or NO_ID. */
static slice_id slice_at_depth(const struct slices *slices, slice_id slice,
                               const struct flow_end *end)
{
    while (slice != NO_ID && slices->depth[slice] > end->depth)
        slice = slices->parent[slice];
    return slice != NO_ID && slices_end_ns(slices, slice) >= end->time_ns ? slice : NO_ID;
}

/* `next_slice` is about to begin on the thread, or is NO_ID after its last. */
static void bind_before(const struct slices *slices, struct binder *binder, slice_id next_slice)
{
    int64_t limit_ns = next_slice == NO_ID ? INT64_MAX : slices->begin_ns[next_slice];
    for (; binder->next != binder->end; binder->next++) {
        struct flow_end *end = binder->next;
        if (end->time_ns > limit_ns || (end->time_ns == limit_ns && end->binding != BINDS_TO_NEXT))
            break;
        if (end->binding == BINDS_TO_ENCLOSING && end->depth != NO_ID)
            end->slice = slice_at_depth(slices, binder->last_begun, end);
        if (end->binding == BINDS_TO_ENCLOSING && end->slice == NO_ID)
            end->slice = enclosing_slice(slices, binder, end->time_ns);
        if (end->binding == BINDS_TO_NEXT) {
            end->slice = next_slice;
            end->time_ns = limit_ns;
        }
    }
    binder->open = binder->last_begun = next_slice;
}

static void bind_to_slices(flow_end_vector *ends, const struct trace *trace)
{
    const struct slices *slices = &trace->slices;
    vector_sort(ends, by_thread_and_time);
    struct binder *binders = memory_zeroed(trace->threads.count, sizeof *binders);
    VECTOR_EACH(end, ends) {
        if (!binders[end->thread].next)
            binders[end->thread] = (struct binder){end, end, NO_ID, NO_ID, NO_ID};
        binders[end->thread].end = end + 1;
    }
    for (slice_id slice = 0; slice < slices->count; slice++)
        if (slices->kind[slice] == SLICE_TASK)
            bind_before(slices, &binders[slices->thread[slice]], slice);
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        bind_before(slices, &binders[thread], NO_ID);
    free(binders);
}

/* At one time, a flow's start comes before its steps, and they before its finish. */
static int by_time(const void *left, const void *right)
{
    const struct flow_end *a = left;
    const struct flow_end *b = right;
    int order = COMPARE(a->time_ns, b->time_ns);
    order = order ? order : COMPARE(a->arrives - a->leaves, b->arrives - b->leaves);
    return order ? order : COMPARE(a->slice, b->slice);
}

static size_t link_in_order(flow_end_vector *ends, uint64_t *dangling)
{
    vector_sort(ends, by_time);
    struct map last_by_key = {0};
    bool *is_linked = memory_zeroed(ends->count, sizeof *is_linked);
    size_t links = 0;
    for (uint32_t i = 0; i < ends->count; i++) {
        struct flow_end *end = &ends->items[i];
        bool is_bound = end->slice != NO_ID;
        end->source = end->arrives && is_bound ? map_get(&last_by_key, end->key) - 1 : NO_ID;
        if (end->source != NO_ID) {
            is_linked[i] = is_linked[end->source] = true;
            links++;
        }
        if (end->leaves && is_bound)
            map_put(&last_by_key, end->key, i + 1);
        else if (end->binding != BINDS_TO_GIVEN && !(end->leaves && end->arrives))
            map_take(&last_by_key, end->key);
    }
    for (size_t i = 0; i < ends->count; i++)
        *dangling += !is_linked[i];
    free(is_linked);
    map_free(&last_by_key);
    return links;
}

/* A flow that names only its slice leaves when that slice ends, or when what it leads to begins, if
 * that is sooner. Each such link becomes a flow of its own, with a start at that time. */
static void time_given_flows(flow_end_vector *ends, const struct slices *slices)
{
    size_t count = ends->count;
    for (size_t i = 0; i < count; i++) {
        struct flow_end target = ends->items[i];
        if (target.binding != BINDS_TO_GIVEN)
            continue;
        ends->items[i].leaves = false;
        ends->items[i].key = hash_combine(target.key, i);
        if (target.source == NO_ID)
            continue;
        struct flow_end start = ends->items[target.source];
        start.key = ends->items[i].key;
        start.time_ns = min_i64(slices_end_ns(slices, start.slice), target.time_ns);
        start.arrives = false;
        start.leaves = true;
        vector_push(ends, start);
    }
}

size_t link_flow_ends(flow_end_vector *ends, const struct import *import, const slice_id *new_ids,
                      uint64_t *dangling)
{
    if (!ends->count)
        return 0;
    bool any_given = false;
    VECTOR_EACH(end, ends) {
        end->time_ns -= import->begin_ns;
        any_given |= end->binding == BINDS_TO_GIVEN;
        if (end->binding == BINDS_TO_GIVEN && new_ids)
            end->slice = new_ids[end->slice];
    }
    bind_to_slices(ends, import->trace);
    size_t links = link_in_order(ends, dangling);
    if (any_given) {
        time_given_flows(ends, &import->trace->slices);
        link_in_order(ends, &(uint64_t){0});
    }
    return links;
}

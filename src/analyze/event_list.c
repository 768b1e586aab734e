#include "analyze/event_list.h"

#include "model/system_use.h"

struct lister {
    struct event_list list;
    const struct selection *selection;
    unsigned kinds;
    slice_id *last_stay; /* by first stay */
};

static void add_event(struct lister *lister, enum listed_kind kind, uint32_t subject,
                      int64_t time_ns)
{
    const struct window *window = &lister->selection->window;
    struct listed_event event = {time_ns, lister->list.events.count, subject, kind};
    if (lister->kinds >> kind & 1 && time_ns >= window->from_ns && time_ns <= window->to_ns)
        vector_push(&lister->list.events, event);
}

static void add_end(struct lister *lister, slice_id slice)
{
    const struct slices *slices = &lister->selection->trace->slices;
    enum listed_kind kind = lister->last_stay[slices_first_stay(slices, slice)] != slice
                                ? LISTED_SUSPEND
                            : slices->flags[slice] & SLICE_UNFINISHED ? LISTED_UNFINISHED
                                                                      : LISTED_FINISH;
    add_event(lister, kind, slice, slices->begin_ns[slice] + slices->duration_ns[slice]);
}

/* In each thread's own order, which decides between events that the clock cannot tell apart. */
static void add_slices(struct lister *lister)
{
    const struct slices *slices = &lister->selection->trace->slices;
    VECTOR(slice_id) open = {0};
    VECTOR_EACH(slice, &lister->selection->slices) {
        while (open.count && (slices->thread[vector_last(&open)] != slices->thread[*slice] ||
                              slices->depth[vector_last(&open)] >= slices->depth[*slice]))
            add_end(lister, vector_pop(&open));
        enum listed_kind kind = slices->kind[*slice] == SLICE_MARK        ? LISTED_MARK
                                : slices->flags[*slice] & SLICE_CONTINUED ? LISTED_RESUME
                                                                          : LISTED_START;
        add_event(lister, kind, *slice, slices->begin_ns[*slice]);
        if (kind != LISTED_MARK)
            vector_push(&open, *slice);
    }
    while (open.count)
        add_end(lister, vector_pop(&open));
    vector_free(&open);
}

static int compare_events(const void *left, const void *right)
{
    const struct listed_event *a = left;
    const struct listed_event *b = right;
    return a->time_ns != b->time_ns ? COMPARE(a->time_ns, b->time_ns) : COMPARE(a->rank, b->rank);
}

static void link_dimensions(struct event_list *list, const struct trace *trace)
{
    list->first_dimension = memory_zeroed(trace->slices.count, sizeof *list->first_dimension);
    list->next_dimension = memory_zeroed(trace->dimensions.count, sizeof *list->next_dimension);
    for (size_t row = trace->dimensions.count; row--;) {
        uint32_t *first =
            &list->first_dimension[slices_first_stay(&trace->slices, trace->dimensions.slice[row])];
        list->next_dimension[row] = *first;
        *first = (uint32_t)row + 1;
    }
}

struct event_list event_list_of(const struct selection *selection, unsigned kinds)
{
    const struct trace *trace = selection->trace;
    struct lister lister = {.selection = selection,
                            .kinds = kinds,
                            .last_stay = memory_zeroed(trace->slices.count, sizeof(slice_id))};
    for (slice_id slice = 0; slice < trace->slices.count; slice++)
        lister.last_stay[slices_first_stay(&trace->slices, slice)] = slice;
    add_slices(&lister);
    for (uint32_t row = 0; row < trace->samples.count; row++)
        if (!is_system_sample(trace_text(trace, trace->samples.name[row])))
            add_event(&lister, LISTED_SAMPLE, row, trace->samples.time_ns[row]);
    free(lister.last_stay);
    vector_sort(&lister.list.events, compare_events);
    link_dimensions(&lister.list, trace);
    return lister.list;
}

void event_list_free(struct event_list *list)
{
    vector_free(&list->events);
    free(list->first_dimension);
    free(list->next_dimension);
}

#include "analyze/granularity/slice_facts.h"

#include "model/task_dimensions.h"

bool is_thread_site(const struct trace *trace, site_id site)
{
    const struct site *place = &trace->sites.items[site];
    return place->traits & CLASS_THREAD || strcmp(trace_text(trace, place->type), "thread") == 0;
}

typedef VECTOR(slice_id) slice_stack;

static void find_nesting(const struct trace *trace, struct slice_fact *facts)
{
    const struct slices *slices = &trace->slices;
    slice_stack *open = memory_zeroed(trace->threads.count, sizeof *open);
    for (slice_id slice = 0; slice < slices->count; slice++) {
        slice_stack *stack = &open[slices->thread[slice]];
        while (stack->count && slices->depth[vector_last(stack)] >= slices->depth[slice])
            stack->count--;
        slice_id outer = stack->count ? vector_last(stack) : NO_ID;
        facts[slice].outer = outer == NO_ID ? NO_ID : slices_first_stay(slices, outer);
        facts[slice].runner = outer == NO_ID ? NO_ID : facts[outer].runner;
        if (slices->kind[slice] != SLICE_TASK || !slices->site[slice])
            continue;
        slice_id first = slices_first_stay(slices, slice);
        if (is_thread_site(trace, slices->site[slice]) && !(slices->flags[first] & SLICE_INLINE))
            facts[slice].runner = first;
        vector_push(stack, slice);
    }
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        vector_free(&open[thread]);
    free(open);
}

static void take_dimensions(const struct trace *trace, struct slice_fact *facts)
{
    const struct string_table *strings = &trace->strings;
    string_id object = string_find(strings, DIMENSION_OBJECT);
    string_id method = string_find(strings, DIMENSION_METHOD);
    string_id executor = string_find(strings, DIMENSION_SUBMITTED_TO);
    struct row_contexts moments = {string_find(strings, DIMENSION_CREATED_IN),
                                   string_find(strings, DIMENSION_SUBMITTED_IN),
                                   string_find(strings, DIMENSION_EXECUTED_IN)};
    const struct dimensions *dimensions = &trace->dimensions;
    for (size_t row = 0; row < dimensions->count; row++) {
        struct slice_fact *fact = &facts[dimensions->slice[row]];
        string_id name = dimensions->name[row];
        uint64_t value = (uint64_t)dimensions->value[row].integer;
        bool is_text = name && dimensions->kind[row] == DIMENSION_TEXT;
        if (name && name == object && value < trace->objects.count)
            fact->object = (uint32_t)value + 1;
        else if (name && name == method)
            fact->ran = (uint8_t)(ROW_RAN_RUN << value % 3);
        else if (is_text && name == executor)
            fact->executor = (string_id)value;
        else if (is_text && name == moments.created_in)
            fact->contexts.created_in = (string_id)value;
        else if (is_text && name == moments.submitted_in)
            fact->contexts.submitted_in = (string_id)value;
        else if (is_text && name == moments.executed_in)
            fact->contexts.executed_in = (string_id)value;
    }
}

struct slice_fact *slice_facts_of(const struct trace *trace)
{
    struct slice_fact *facts = memory_zeroed(trace->slices.count, sizeof *facts);
    find_nesting(trace, facts);
    take_dimensions(trace, facts);
    return facts;
}

#include "analyze/granularity/trace_table.h"

#include "analyze/granularity/executions.h"
#include "model/system_use.h"

#include <string.h>

/* Sites at different lines of one function are different classes. */
static string_id class_of(struct task_table *table, const struct trace *trace, site_id id)
{
    const struct site *site = &trace->sites.items[id];
    const char *class = trace_text(trace, site_class(trace, id));
    if (site->name || !site->line)
        return string_intern(&table->strings, class);
    char *text = memory_printf("%s:%u", class, site->line);
    string_id interned = string_intern(&table->strings, text);
    free(text);
    return interned;
}

static uint32_t thread_party(struct task_table *table, const struct trace *trace, thread_id id)
{
    return task_table_party(table, (int64_t)id + 1, "thread",
                            trace_text(trace, trace->threads.items[id].name));
}

static void describe_scheduling(struct task_table *table, const struct trace *trace, slice_id slice,
                                struct task_row *row)
{
    const struct slices *slices = &trace->slices;
    slice_id parent = slices->parent[slice];
    const char *type = trace_text(trace, trace->sites.items[slices->site[slice]].type);
    bool is_thread = strcmp(type, "thread") == 0;
    bool is_inline = slices->kind[slice] == SLICE_REGION;
    row->flags = ROW_IS_RUNNABLE | ROW_RAN_RUN | (is_thread ? ROW_IS_THREAD : 0);
    row->runner = thread_party(table, trace, slices->thread[slice]);
    row->creator =
        parent == NO_ID ? row->runner : thread_party(table, trace, slices->thread[parent]);
    string_id pool = trace->threads.items[slices->thread[slice]].executor;
    row->executor = is_thread || is_inline
                        ? task_table_party(table, -1, "null", "")
                        : task_table_party(table, (int64_t)pool + 1,
                                           pool ? trace_text(trace, pool) : "scheduler", "");
    if (is_inline && parent != NO_ID && slices->kind[parent] == SLICE_REGION)
        row->outer_id = (int64_t)slices_first_stay(slices, parent) + 1;
}

static void add_rows(struct task_table *table, const struct trace *trace, const struct graph *graph)
{
    const struct slices *slices = &trace->slices;
    string_id *classes = memory_zeroed(trace->sites.count, sizeof *classes);
    for (site_id site = 0; site < trace->sites.count; site++)
        classes[site] = class_of(table, trace, site);
    execution_vector executions = executions_of(trace, graph);
    VECTOR_EACH(execution, &executions) {
        if (execution->is_unfinished)
            continue;
        struct task_row row = {.id = (int64_t)execution->slice + 1,
                               .outer_id = OUTER_NONE,
                               .entry_ns = slices->begin_ns[execution->slice],
                               .exit_ns = execution->end_ns,
                               .size = execution->size,
                               .class = classes[slices->site[execution->slice]],
                               .execution = 1};
        describe_scheduling(table, trace, execution->slice, &row);
        vector_push(&table->rows, row);
    }
    vector_free(&executions);
    free(classes);
}

void task_table_from_trace(struct task_table *table, const struct trace *trace,
                           const struct graph *graph)
{
    add_rows(table, trace, graph);
    const struct samples *samples = &trace->samples;
    for (size_t row = 0; row < samples->count; row++) {
        const char *name = trace_text(trace, samples->name[row]);
        struct measurement measurement = {samples->time_ns[row], {samples->value[row]}};
        if (strcmp(name, SAMPLE_SWITCHES) == 0)
            vector_push(&table->switches, measurement);
        else if (strcmp(name, SAMPLE_CPU_USER) == 0)
            vector_push(&table->cpu, measurement);
        else if (strcmp(name, SAMPLE_CPU_KERNEL) == 0 && table->cpu.count)
            vector_last(&table->cpu).values[1] = samples->value[row];
    }
}

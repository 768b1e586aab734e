#include "analyze/granularity/trace_table.h"

#include "analyze/granularity/executions.h"
#include "analyze/granularity/slice_facts.h"
#include "model/system_use.h"
#include "model/task_dimensions.h"

/* Ids count from 1 through the objects, the slices, the threads and the executors' names. */
struct describer {
    struct task_table *table;
    const struct trace *trace;
    struct slice_fact *facts;
    string_id *classes; /* by site */
    const char *plain_thread_class;
    struct map thread_parties, executor_parties; /* from 1 */
    struct map context_texts;                    /* the table's, by the trace's */
};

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

static int64_t id_of(const struct describer *describer, slice_id slice)
{
    uint32_t object = describer->facts[slice].object;
    return object ? object : (int64_t)describer->trace->objects.count + slice + 1;
}

static int64_t first_thread_id(const struct trace *trace)
{
    return (int64_t)(trace->objects.count + trace->slices.count) + 1;
}

/* `slice` is one that was open on the thread, or NO_ID. */
static uint32_t thread_party(struct describer *describer, thread_id thread, slice_id slice)
{
    const struct trace *trace = describer->trace;
    struct task_table *table = describer->table;
    slice_id runner = slice == NO_ID ? NO_ID : describer->facts[slice].runner;
    uint64_t key = (uint64_t)thread << 32 | runner;
    if (!map_get(&describer->thread_parties, key)) {
        site_id site = runner == NO_ID ? 0 : trace->slices.site[runner];
        bool has_class = trace->sites.items[site].traits & CLASS_THREAD;
        uint32_t party = task_table_party(
            table, runner == NO_ID ? first_thread_id(trace) + thread : id_of(describer, runner),
            has_class ? string_text(&table->strings, describer->classes[site])
                      : describer->plain_thread_class,
            trace_text(trace, trace->threads.items[thread].name));
        map_put(&describer->thread_parties, key, party + 1);
    }
    return map_get(&describer->thread_parties, key) - 1;
}

static uint32_t nobody(struct describer *describer)
{
    return task_table_party(describer->table, -1, "null", "null");
}

/* A name may end in '#' and a number, after the class. */
static uint32_t executor_party(struct describer *describer, string_id name)
{
    const struct trace *trace = describer->trace;
    if (!map_get(&describer->executor_parties, name)) {
        char *class = memory_copy_text(name ? trace_text(trace, name) : "scheduler");
        char *number = strrchr(class, '#');
        if (number && number > class)
            *number = '\0';
        int64_t id = first_thread_id(trace) + (int64_t)trace->threads.count + name;
        map_put(&describer->executor_parties, name,
                task_table_party(describer->table, id, class, "") + 1);
        free(class);
    }
    return map_get(&describer->executor_parties, name) - 1;
}

/* tgp ends each frame with '!'. A context of signatures has that form already. */
static string_id context_text(struct describer *describer, string_id context)
{
    if (context && !map_get(&describer->context_texts, context)) {
        const char *frames = trace_text(describer->trace, context);
        char *text = memory_zeroed(strlen(frames) + 2, 1);
        char *out = text;
        for (const char *end; (end = strstr(frames, FRAME_SEPARATOR));
             frames = end + strlen(FRAME_SEPARATOR))
            out = stpcpy(mempcpy(out, frames, (size_t)(end - frames)), "!");
        out = stpcpy(out, frames);
        if (out > text && out[-1] != '!')
            *out = '!';
        map_put(&describer->context_texts, context,
                string_intern(&describer->table->strings, text));
        free(text);
    }
    return map_get(&describer->context_texts, context);
}

static void add_row(struct describer *describer, struct task_row row, struct row_contexts contexts)
{
    struct task_table *table = describer->table;
    vector_push(&table->rows, row);
    if (!contexts.created_in && !contexts.submitted_in && !contexts.executed_in)
        return;
    vector_cover(&table->contexts, table->rows.count - 1);
    vector_last(&table->contexts) =
        (struct row_contexts){context_text(describer, contexts.created_in),
                              context_text(describer, contexts.submitted_in),
                              context_text(describer, contexts.executed_in)};
}

_Static_assert(CLASS_THREAD == (int)ROW_IS_THREAD && CLASS_RUNNABLE == (int)ROW_IS_RUNNABLE &&
                   CLASS_CALLABLE == (int)ROW_IS_CALLABLE &&
                   CLASS_FORK_JOIN == (int)ROW_IS_FORK_JOIN,
               "the traits are in the order of the columns");

/* 0 for a task that has no class in Java's sense. */
static uint8_t class_flags(const struct trace *trace, site_id site)
{
    uint32_t traits = trace->sites.items[site].traits;
    return (traits & CLASS_KINDS) | (traits & CLASS_WORKER_LOOP ? ROW_IS_WORKER_LOOP : 0);
}

static uint8_t kind_flags(const struct trace *trace, site_id site)
{
    uint8_t flags = class_flags(trace, site);
    if (is_thread_site(trace, site))
        return flags | ROW_IS_THREAD | ROW_IS_RUNNABLE;
    return flags ? flags : ROW_IS_RUNNABLE;
}

static uint8_t usual_method(uint8_t kind)
{
    return kind & ROW_IS_FORK_JOIN  ? ROW_RAN_EXEC
           : kind & ROW_IS_RUNNABLE ? ROW_RAN_RUN
                                    : ROW_RAN_CALL;
}

/* A native task that runs inside another's wait gets no outer task, since tgp's own rule would fold
 * it into that one. */
static slice_id outer_of(const struct describer *describer, slice_id slice, bool is_inline)
{
    const struct slices *slices = &describer->trace->slices;
    slice_id parent = slices->parent[slice];
    if (slices->kind[slice] == SLICE_REGION)
        return parent != NO_ID && slices->kind[parent] == SLICE_REGION
                   ? slices_first_stay(slices, parent)
                   : NO_ID;
    bool is_thread = describer->facts[slice].runner == slice;
    return is_inline || (!is_thread && class_flags(describer->trace, slices->site[slice]))
               ? describer->facts[slice].outer
               : NO_ID;
}

static void add_execution(struct describer *describer, const struct execution *execution)
{
    const struct trace *trace = describer->trace;
    const struct slices *slices = &trace->slices;
    slice_id slice = execution->slice;
    const struct slice_fact *fact = &describer->facts[slice];
    bool is_inline = slices->kind[slice] == SLICE_REGION || slices->flags[slice] & SLICE_INLINE;
    slice_id outer = outer_of(describer, slice, is_inline);
    uint8_t kind = kind_flags(trace, slices->site[slice]);
    struct task_row row = {.id = id_of(describer, slice),
                           .outer_id = outer == NO_ID ? OUTER_NONE : id_of(describer, outer),
                           .entry_ns = slices->begin_ns[slice],
                           .exit_ns = execution->end_ns,
                           .size = execution->size,
                           .class = describer->classes[slices->site[slice]],
                           .execution = 1,
                           .runner = thread_party(describer, slices->thread[slice], slice),
                           .flags = kind | (fact->ran ? fact->ran : usual_method(kind)),
                           .scheduling = is_inline ? SCHEDULING_INLINE : SCHEDULING_HANDED_OVER};

    struct row_contexts contexts = fact->contexts;
    slice_id parent = slices->parent[slice];
    if (fact->object) {
        const struct task_object *object = &trace->objects.items[fact->object - 1];
        row.creator = thread_party(describer, object->thread, object->slice);
        contexts.created_in = object->context;
    } else {
        row.creator =
            parent == NO_ID ? row.runner : thread_party(describer, slices->thread[parent], parent);
    }
    if (fact->executor)
        row.executor = executor_party(describer, fact->executor);
    else if (is_inline || fact->runner == slice)
        row.executor = nobody(describer);
    else
        row.executor =
            executor_party(describer, trace->threads.items[slices->thread[slice]].executor);
    add_row(describer, row, contexts);
}

static void add_unexecuted(struct describer *describer, uint32_t index)
{
    const struct task_object *object = &describer->trace->objects.items[index];
    add_row(describer,
            (struct task_row){.id = (int64_t)index + 1,
                              .outer_id = OUTER_NEVER_RAN,
                              .entry_ns = -1,
                              .exit_ns = -1,
                              .execution = 1,
                              .class = describer->classes[object->site],
                              .creator = thread_party(describer, object->thread, object->slice),
                              .runner = nobody(describer),
                              .executor = nobody(describer),
                              .flags = kind_flags(describer->trace, object->site)},
            (struct row_contexts){.created_in = object->context});
}

struct repeat {
    int64_t entry_ns;
    uint32_t row;
};

static int by_entry(const void *left, const void *right)
{
    const struct repeat *a = left;
    const struct repeat *b = right;
    return a->entry_ns != b->entry_ns ? COMPARE(a->entry_ns, b->entry_ns) : COMPARE(a->row, b->row);
}

/* `runs` has each object's number of rows, by id, and is used up. */
static void number_executions(struct task_table *table, uint32_t *runs, size_t objects)
{
    VECTOR(struct repeat) repeats = {0};
    VECTOR_EACH(row, &table->rows)
        if ((uint64_t)row->id <= objects && runs[row->id] > 1)
            vector_push(&repeats,
                        (struct repeat){row->entry_ns, (uint32_t)(row - table->rows.items)});
    vector_sort(&repeats, by_entry);
    while (repeats.count) {
        struct task_row *row = &table->rows.items[vector_pop(&repeats).row];
        row->execution = (int32_t)runs[row->id]--;
    }
    vector_free(&repeats);
}

static void add_rows(struct describer *describer)
{
    const struct trace *trace = describer->trace;
    uint32_t *runs = memory_zeroed(trace->objects.count + 1, sizeof *runs);
    execution_vector executions = executions_of(trace);
    VECTOR_EACH(execution, &executions) {
        if (execution->is_unfinished)
            continue;
        add_execution(describer, execution);
        runs[describer->facts[execution->slice].object]++;
    }
    vector_free(&executions);
    /* Part of a run cannot say that a task never ran. */
    for (uint32_t object = 0; object < trace->objects.count && !trace->part.pieces; object++)
        if (!runs[object + 1])
            add_unexecuted(describer, object);
    number_executions(describer->table, runs, trace->objects.count);
    free(runs);
}

static void add_measurements(struct task_table *table, const struct trace *trace)
{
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

void task_table_from_trace(struct task_table *table, const struct trace *trace)
{
    struct describer describer = {table, trace, slice_facts_of(trace),
                                  memory_zeroed(trace->sites.count, sizeof(string_id)),
                                  .plain_thread_class = "thread"};
    for (site_id site = 0; site < trace->sites.count; site++) {
        describer.classes[site] = class_of(table, trace, site);
        if (class_flags(trace, site))
            describer.plain_thread_class = "java.lang.Thread";
    }
    add_rows(&describer);
    if (table->contexts.count)
        vector_cover(&table->contexts, table->rows.count - 1);
    free(describer.facts);
    free(describer.classes);
    map_free(&describer.thread_parties);
    map_free(&describer.executor_parties);
    map_free(&describer.context_texts);

    add_measurements(table, trace);
    const struct slices *slices = &trace->slices;
    for (slice_id slice = 0; slice < slices->count; slice++)
        if (is_gc_pause(trace, slice))
            vector_push(&table->pauses,
                        (struct pause){slices->begin_ns[slice],
                                       slices->begin_ns[slice] + slices->duration_ns[slice]});
}

#include "load/replay/task_facts.h"

#include "load/replay/contexts.h"
#include "load/replay/regions.h"
#include "model/task_dimensions.h"

#include <inttypes.h>

struct object_run {
    uint64_t object_key;
    slice_id slice;
    uint8_t method;
};

struct fact_tables {
    struct contexts contexts;
    struct map executor_by_key; /* strings */
    struct map object_by_key;   /* with no objects kept, their contexts; else from 1 */
    VECTOR(struct object_run) runs;
    string_id created_in, submitted_in, executed_in, submitted_to;
};

static struct fact_tables *tables_of(struct replay *replay)
{
    if (!replay->fact_tables) {
        struct string_table *strings = &replay->trace->strings;
        struct fact_tables *tables = memory_zeroed(1, sizeof *tables);
        tables->created_in = string_intern(strings, DIMENSION_CREATED_IN);
        tables->submitted_in = string_intern(strings, DIMENSION_SUBMITTED_IN);
        tables->executed_in = string_intern(strings, DIMENSION_EXECUTED_IN);
        tables->submitted_to = string_intern(strings, DIMENSION_SUBMITTED_TO);
        replay->fact_tables = tables;
    }
    return replay->fact_tables;
}

static void add_dimension(struct trace *trace, slice_id slice, string_id name,
                          enum dimension_kind kind, int64_t value)
{
    struct dimensions *dimensions = &trace->dimensions;
    uint32_t row = dimensions_add(dimensions);
    dimensions->slice[row] = slice;
    dimensions->name[row] = name;
    dimensions->kind[row] = (uint8_t)kind;
    dimensions->at_end[row] = false;
    dimensions->value[row].integer = value;
}

static void add_text(struct trace *trace, slice_id slice, string_id name, string_id text)
{
    if (text && slice != NO_ID)
        add_dimension(trace, slice, name, DIMENSION_TEXT, text);
}

void describe_first_slice(struct replay *replay, const struct live_task *task)
{
    if (task->create_flags & CREATE_SERIAL)
        replay->trace->slices.flags[task->slice] |= SLICE_INLINE;
    const struct fact_tables *tables = replay->fact_tables;
    if (!tables)
        return;
    add_text(replay->trace, task->slice, tables->created_in, task->facts.created_in);
    if (!(task->create_flags & CREATE_SERIAL))
        add_text(replay->trace, task->slice, tables->submitted_in, task->facts.submitted_in);
    add_text(replay->trace, task->slice, tables->submitted_to, task->facts.submitted_to);
}

static uint64_t object_key(const struct cursor *cursor, uint64_t id)
{
    return id ^ (uint64_t)cursor->process->id << 44;
}

bool on_object(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    uint64_t key = object_key(cursor, cursor->next_task++);
    string_id context = cursor->next_created.facts.created_in;
    cursor->next_created.facts.created_in = 0;
    struct trace *trace = replay->trace;
    if (replay->options->keep_objects) {
        vector_push(&trace->objects,
                    (struct task_object){recorded_site(cursor, event->operand[0]), cursor->thread,
                                         innermost_slice(replay, task_at(replay, cursor->task)),
                                         context});
        map_put(&tables_of(replay)->object_by_key, key, (uint32_t)trace->objects.count);
    } else if (context && replay->options->keep_slices) {
        map_put(&tables_of(replay)->object_by_key, key, context);
    }
    return true;
}

bool on_runs(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    slice_id slice = task_at(replay, cursor->task)->slice;
    bool has_contexts = replay->fact_tables && replay->fact_tables->contexts.known.count;
    if (slice == NO_ID || !(replay->options->keep_objects || has_contexts))
        return true;
    uint64_t key = object_key(cursor, cursor->last_task - zigzag_decode(event->operand[0]));
    struct fact_tables *tables = tables_of(replay);
    vector_push(&tables->runs,
                (struct object_run){key, slice, (uint8_t)(event->operand[1] % METHOD_COUNT)});
    return true;
}

bool on_submit(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    if (!replay->options->keep_slices)
        return true;
    struct trace *trace = replay->trace;
    struct map *known = &tables_of(replay)->executor_by_key;
    site_id site = recorded_site(cursor, event->operand[0]);
    uint64_t key = hash_combine(hash_combine(0, site), event->operand[1]);
    if (!map_get(known, key)) {
        char *text = memory_printf("%s#%" PRIu64, trace_text(trace, trace->sites.items[site].name),
                                   event->operand[1]);
        map_put(known, key, string_intern(&trace->strings, text));
        free(text);
    }
    cursor->next_created.facts.submitted_to = map_get(known, key);
    return true;
}

/* What a library creates from within its own task is for whoever created that one. */
static struct context or_creators(const struct replay *replay, const struct cursor *cursor,
                                  struct context context)
{
    const struct task_facts *creator = &task_at(replay, cursor->task)->facts;
    if (context.caller || !creator->caller)
        return context;
    return (struct context){replay->options->keep_objects ? context.text : creator->submitted_in,
                            creator->caller};
}

bool on_context(struct replay *replay, struct cursor *cursor, const struct event *event)
{
    struct fact_tables *tables = tables_of(replay);
    struct context context =
        context_of(&tables->contexts, replay, cursor, text_in_slot(cursor, event->operand[1]));
    struct task_facts *next = &cursor->next_created.facts;
    if (event->operand[0] == CONTEXT_CREATION) {
        next->created_in = or_creators(replay, cursor, context).text;
    } else if (event->operand[0] == CONTEXT_SUBMISSION) {
        context = or_creators(replay, cursor, context);
        next->submitted_in = context.text;
        next->caller = context.caller;
    } else {
        add_text(replay->trace, task_at(replay, cursor->task)->slice, tables->executed_in,
                 context.text);
    }
    return true;
}

static site_id moved_to(struct trace *trace, site_id site, site_id caller)
{
    struct site moved = trace->sites.items[site];
    const struct site *frame = &trace->sites.items[caller];
    moved.file = frame->file;
    moved.function = frame->function;
    moved.line = frame->line;
    moved.address = frame->address;
    moved.traits &= ~(uint32_t)(CODE_OF_LIBRARY | CODE_OF_RUNTIME);
    return trace_intern_site(trace, moved);
}

site_id match_site_and_context(struct replay *replay, struct task_facts *facts, site_id site,
                               unsigned create_flags)
{
    const struct site *place = &replay->trace->sites.items[site];
    if (place->traits & (CODE_OF_LIBRARY | CODE_OF_RUNTIME))
        return moved_to(replay->trace, site, facts->caller);
    /* The tasks that a language's own constructs make are never independent. */
    if (!(create_flags & CREATE_INDEPENDENT) && !place->name)
        facts->created_in = facts->submitted_in =
            context_ending_at(&replay->fact_tables->contexts, replay->trace,
                              (struct context){facts->submitted_in, facts->caller}, site);
    return site;
}

void finish_task_facts(struct replay *replay)
{
    struct fact_tables *tables = replay->fact_tables;
    if (!tables)
        return;
    struct trace *trace = replay->trace;
    string_id object_name = string_intern(&trace->strings, DIMENSION_OBJECT);
    string_id method_name = string_intern(&trace->strings, DIMENSION_METHOD);
    VECTOR_EACH(run, &tables->runs) {
        uint32_t found = map_get(&tables->object_by_key, run->object_key);
        if (!replay->options->keep_objects) {
            add_text(trace, run->slice, tables->created_in, found);
            continue;
        }
        add_dimension(trace, run->slice, method_name, DIMENSION_INTEGER, run->method);
        if (found)
            add_dimension(trace, run->slice, object_name, DIMENSION_INTEGER, found - 1);
    }
    vector_free(&tables->runs);
    contexts_free(&tables->contexts);
    map_free(&tables->executor_by_key);
    map_free(&tables->object_by_key);
    free(tables);
}

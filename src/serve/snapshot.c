#include "serve/snapshot.h"

#include "base/heap.h"
#include "render/escape.h"
#include "render/stretch_text.h"
#include "serve/index/queries.h"
#include "serve/page.h"
#include "serve/routes.h"

#define MARKER "<!--SNAPSHOT-->"

/* Parameters that the page does not know of, so they are in no key. */
#define FINEST                                                                                     \
    {                                                                                              \
        "width", "1e18"                                                                            \
    }
#define MANY                                                                                       \
    {                                                                                              \
        "limit", "1000"                                                                            \
    }
#define MANY_ROWS                                                                                  \
    {                                                                                              \
        "top", "500"                                                                               \
    }

enum {
    DETAILED_SLICES = 1000,
    DETAILED_STEPS = 2000,
    LOCATED_STRETCHES = 200,
    MOST_DIMENSIONS = 40,
    MOST_FACTOR = 1024,
    MOST_REPLY_BYTES = 8 << 20,
};

struct question {
    const char *route;
    struct parameter keyed, unkeyed; /* a NULL name stands for none */
};

static const struct question fixed_questions[] = {
    {.route = "outline"},
    {"timeline", .unkeyed = FINEST},
    {"strands", .unkeyed = FINEST},
    {"strands", {"critical", ""}, FINEST},
    {"curves", .unkeyed = {"width", "4000"}},
    {"messages", .unkeyed = MANY},
    {"ranking", .unkeyed = MANY},
    {"totals", .unkeyed = MANY},
    {"flame", .keyed = {"weight", "cpu"}},
    {"flame", .keyed = {"weight", "critical"}},
    {"granularity", .keyed = {"by", "class"}},
};

struct snapshot {
    FILE *file;
    struct viewer *viewer;
    struct subject *subject;
    struct string_table keys;
    struct arena texts;
    struct error *error;
    bool failed;
};

/* In JSON, '<' is only ever inside a string. As it is, it could end the script element. */
static void write_in_script(FILE *file, const char *json)
{
    for (;; json++) {
        size_t length = strcspn(json, "<");
        fwrite(json, 1, length, file);
        if (!*(json += length))
            return;
        fputs("\\u003c", file);
    }
}

static void write_entry(struct snapshot *snapshot, const char *key, const char *json)
{
    char *quoted;
    size_t length;
    FILE *stream = memory_checked(open_memstream(&quoted, &length));
    escape_json(stream, key);
    fclose(stream);
    fputs(snapshot->keys.texts.count ? "," : "", snapshot->file);
    write_in_script(snapshot->file, quoted);
    fputs(":", snapshot->file);
    write_in_script(snapshot->file, json);
    free(quoted);
    string_intern(&snapshot->keys, key);
}

static void ask(struct snapshot *snapshot, struct question question)
{
    struct parameter parameters[2];
    struct query query = {question.route, parameters, .socket = -1};
    const char *key = question.route;
    if (question.keyed.name) {
        parameters[query.count++] = question.keyed;
        key = arena_printf(&snapshot->texts, "%s?%s%s%s", key, question.keyed.name,
                           *question.keyed.value ? "=" : "", question.keyed.value);
    }
    if (question.unkeyed.name)
        parameters[query.count++] = question.unkeyed;
    if (snapshot->failed || string_find(&snapshot->keys, key))
        return;

    struct reply reply = route_answer(snapshot->viewer, &query);
    if (reply.status == STATUS_BROKEN || reply.status == STATUS_CHANGED)
        snapshot->failed =
            !error_set(snapshot->error, "%s: %.*s", key, (int)reply.length - 1, reply.json);
    /* The page says of a missing reply that it needs the server. */
    else if (reply.length <= MOST_REPLY_BYTES || question.unkeyed.name || !strcmp(key, "outline"))
        write_entry(snapshot, key, reply.json);
    free(reply.json);
}

static const char *number_text(struct snapshot *snapshot, uint32_t number)
{
    return arena_printf(&snapshot->texts, "%u", number);
}

static void ask_analyses(struct snapshot *snapshot)
{
    for (const char *const *verb = analysis_routes; *verb; verb++)
        ask(snapshot, (struct question){.route = *verb});
    for (uint32_t factor = 2; factor <= MOST_FACTOR; factor *= 2)
        ask(snapshot,
            (struct question){"whatif", .keyed = {"factor", number_text(snapshot, factor)}});

    text_vector names = catalog_names(&(struct catalog){.trace = &snapshot->subject->model.trace});
    /* The built-in ones come last. */
    for (size_t asked = 0; names.count && asked < MOST_DIMENSIONS; asked++)
        ask(snapshot, (struct question){"by", {"dimensions", vector_pop(&names)}, MANY_ROWS});
    vector_free(&names);
}

static void ask_details(struct snapshot *snapshot)
{
    const struct timeline *timeline = &snapshot->subject->timeline;
    id_vector rows = {0};
    for (uint32_t row = 0; row < timeline->rows.rows.count; row++)
        vector_push(&rows, row);
    id_vector longest = index_longest(&timeline->slices, &rows,
                                      (struct period){INT64_MIN, INT64_MAX}, DETAILED_SLICES);
    VECTOR_EACH(slice, &longest) {
        struct parameter id = {"id", number_text(snapshot, *slice)};
        ask(snapshot, (struct question){"slice", .keyed = id});
        ask(snapshot, (struct question){"edges", .keyed = id});
    }
    for (uint32_t step = 0; step < snapshot->subject->links.path.count && step < DETAILED_STEPS;
         step++)
        ask(snapshot, (struct question){"step", .keyed = {"index", number_text(snapshot, step)}});
    vector_free(&longest);
    vector_free(&rows);
}

static void ask_place(struct snapshot *snapshot, struct stretch stretch)
{
    struct output labels = {0};
    const char *label = stretch_label(&labels, &snapshot->subject->model.trace, &stretch);
    ask(snapshot, (struct question){"locate", .keyed = {"label", label}});
    arena_free(&labels.texts);
}

/* The places that a fix could name, for the code that runs longest. */
static void ask_places(struct snapshot *snapshot)
{
    const struct graph *graph = &snapshot->subject->model.graph;
    const id_vector *longest = &snapshot->subject->links.longest_by_stretch;
    min_heap by_length = {0};
    for (stretch_id stretch = 0; stretch < longest->count; stretch++) {
        strand_id strand = longest->items[stretch] - 1;
        if (strand != NO_ID)
            heap_push(&by_length, graph->strands.begin_ns[strand] - graph->strands.end_ns[strand],
                      stretch);
    }
    for (size_t asked = 0; by_length.count && asked < LOCATED_STRETCHES; asked++) {
        struct stretch stretch = graph->stretches.items[heap_pop(&by_length).value];
        ask_place(snapshot, stretch);
        ask_place(snapshot, (struct stretch){.site = stretch.site});
        ask_place(snapshot, (struct stretch){.site = stretch.from});
    }
    vector_free(&by_length);
}

static bool ask_all(struct snapshot *snapshot)
{
    /* This reads a recording that still runs once more, so it comes first. */
    ask(snapshot, (struct question){.route = "traces"});
    pthread_mutex_lock(&snapshot->subject->lock);
    bool is_ready = subject_await(snapshot->subject, STAGE_CACHED, snapshot->error);
    pthread_mutex_unlock(&snapshot->subject->lock);
    if (!is_ready)
        return false;
    for (size_t i = 0; i < COUNT_OF(fixed_questions); i++)
        ask(snapshot, fixed_questions[i]);
    ask_analyses(snapshot);
    ask_details(snapshot);
    ask_places(snapshot);
    return !snapshot->failed;
}

bool page_snapshot_write(FILE *file, struct viewer *viewer, struct error *error)
{
    const char *marker = strstr(viewer_page, MARKER);
    fwrite(viewer_page, 1, (size_t)(marker - viewer_page), file);
    fputs("<script id=\"snapshot\" type=\"application/json\">{\"replies\":{", file);
    struct snapshot snapshot = {file, viewer, viewer_subject(viewer, 0), .error = error};
    bool ok = ask_all(&snapshot);
    bool is_coarse = snapshot.subject->timeline.slices.ids.count > MOST_BUCKETS;
    fprintf(file, "},\"coarse\":%s}</script>%s", is_coarse ? "true" : "false",
            marker + strlen(MARKER));
    string_table_free(&snapshot.keys);
    arena_free(&snapshot.texts);
    return ok;
}

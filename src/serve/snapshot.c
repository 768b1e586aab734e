#include "serve/snapshot.h"

#include "analyze/whatif.h"
#include "base/heap.h"
#include "render/escape.h"
#include "render/stretch_text.h"
#include "serve/index/queries.h"
#include "serve/page.h"
#include "serve/routes.h"

#include <stdatomic.h>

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
    MOST_STRETCHES_SEARCHED = 500000,
    MOST_DIMENSIONS = 40,
    MOST_FACTOR = 1024,
    MOST_STRANDS_FOR_ALL_FACTORS = 1000000,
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
    {"granularity", .keyed = {"by", "site"}},
    {"granularity", .keyed = {"by", "class"}},
};

struct entry {
    struct question question;
    const char *key;
    struct reply reply;
};

struct snapshot {
    struct viewer *viewer;
    struct subject *subject;
    VECTOR(struct entry) entries;
    atomic_size_t taken; /* how many of them some thread has begun to answer */
    struct string_table keys;
    struct arena texts;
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

static void write_entry(FILE *file, const struct entry *entry)
{
    char *quoted;
    size_t length;
    FILE *stream = memory_checked(open_memstream(&quoted, &length));
    escape_json(stream, entry->key);
    fclose(stream);
    write_in_script(file, quoted);
    fputs(":", file);
    write_in_script(file, entry->reply.json);
    free(quoted);
}

static bool write_entries(FILE *file, const struct snapshot *snapshot, struct error *error)
{
    const char *separator = "";
    VECTOR_EACH(entry, &snapshot->entries) {
        const struct reply *reply = &entry->reply;
        if (reply->status == STATUS_BROKEN || reply->status == STATUS_CHANGED)
            return error_set(error, "%s: %.*s", entry->key, (int)reply->length - 1, reply->json);
        /* The page says of a missing reply that it needs the server. */
        if (reply->length > MOST_REPLY_BYTES && !entry->question.unkeyed.name &&
            strcmp(entry->key, "outline") != 0)
            continue;
        fputs(separator, file);
        write_entry(file, entry);
        separator = ",";
    }
    return true;
}

static void ask(struct snapshot *snapshot, struct question question)
{
    const char *key = question.route;
    if (question.keyed.name)
        key = arena_printf(&snapshot->texts, "%s?%s%s%s", key, question.keyed.name,
                           *question.keyed.value ? "=" : "", question.keyed.value);
    if (string_find(&snapshot->keys, key))
        return;
    string_intern(&snapshot->keys, key);
    vector_push(&snapshot->entries, (struct entry){question, .key = key});
}

static void *answer_what_is_left(void *argument)
{
    struct snapshot *snapshot = argument;
    for (size_t next; (next = snapshot->taken++) < snapshot->entries.count;) {
        struct entry *entry = &snapshot->entries.items[next];
        struct parameter parameters[2];
        struct query query = {entry->question.route, parameters, .socket = -1};
        if (entry->question.keyed.name)
            parameters[query.count++] = entry->question.keyed;
        if (entry->question.unkeyed.name)
            parameters[query.count++] = entry->question.unkeyed;
        entry->reply = route_answer(snapshot->viewer, &query);
    }
    return NULL;
}

static void answer_all(struct snapshot *snapshot)
{
    pthread_t helpers[ANALYSES_AT_ONCE - 1];
    size_t started = 0;
    while (started < COUNT_OF(helpers) &&
           pthread_create(&helpers[started], NULL, answer_what_is_left, snapshot) == 0)
        started++;
    answer_what_is_left(snapshot);
    while (started)
        pthread_join(helpers[--started], NULL);
    snapshot->taken = snapshot->entries.count;
}

static bool is_coarse(const struct snapshot *snapshot)
{
    return snapshot->subject->timeline.slices.ids.count > MOST_BUCKETS;
}

static const char *number_text(struct snapshot *snapshot, uint32_t number)
{
    return arena_printf(&snapshot->texts, "%u", number);
}

static void ask_analyses(struct snapshot *snapshot)
{
    for (const char *const *verb = analysis_routes; *verb; verb++)
        ask(snapshot, (struct question){.route = *verb});
    /* Each factor simulates the whole run several times. */
    bool is_large = snapshot->subject->model.graph.strands.count > MOST_STRANDS_FOR_ALL_FACTORS;
    for (uint32_t factor = 2; factor <= MOST_FACTOR; factor *= 2)
        if (!is_large || factor == WHATIF_DEFAULT_FACTOR)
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
    const char *label = arena_printf(
        &snapshot->texts, "%s", stretch_label(&labels, &snapshot->subject->model.trace, &stretch));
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
    /* Each one looks through them all. */
    size_t most = (size_t)min_i64(LOCATED_STRETCHES,
                                  MOST_STRETCHES_SEARCHED / (int64_t)(longest->count + 1) + 1);
    for (size_t asked = 0; by_length.count && asked < most; asked++) {
        struct stretch stretch = graph->stretches.items[heap_pop(&by_length).value];
        ask_place(snapshot, stretch);
        ask_place(snapshot, (struct stretch){.site = stretch.site});
        ask_place(snapshot, (struct stretch){.site = stretch.from});
    }
    vector_free(&by_length);
}

static bool ask_all(struct snapshot *snapshot, struct error *error)
{
    /* This reads a recording that still runs once more, so it comes first. */
    ask(snapshot, (struct question){.route = "traces"});
    answer_all(snapshot);
    pthread_mutex_lock(&snapshot->subject->lock);
    bool is_ready = subject_await(snapshot->subject, STAGE_CACHED, error);
    pthread_mutex_unlock(&snapshot->subject->lock);
    if (!is_ready)
        return false;
    for (size_t i = 0; i < COUNT_OF(fixed_questions); i++)
        ask(snapshot, fixed_questions[i]);
    ask_analyses(snapshot);
    ask_details(snapshot);
    ask_places(snapshot);
    answer_all(snapshot);
    return true;
}

bool page_snapshot_write(FILE *file, struct viewer *viewer, struct error *error)
{
    const char *marker = strstr(viewer_page, MARKER);
    fwrite(viewer_page, 1, (size_t)(marker - viewer_page), file);
    fputs("<script id=\"snapshot\" type=\"application/json\">{\"replies\":{", file);
    struct snapshot snapshot = {.viewer = viewer, .subject = viewer_subject(viewer, 0)};
    bool ok = ask_all(&snapshot, error) && write_entries(file, &snapshot, error);
    fprintf(file, "},\"coarse\":%s}</script>%s", is_coarse(&snapshot) ? "true" : "false",
            marker + strlen(MARKER));
    VECTOR_EACH(entry, &snapshot.entries)
        free(entry->reply.json);
    vector_free(&snapshot.entries);
    string_table_free(&snapshot.keys);
    arena_free(&snapshot.texts);
    return ok;
}

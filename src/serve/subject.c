#include "serve/subject.h"

#include "analyze/dimensions/selection.h"

#include <errno.h>
#include <unistd.h>

#define TIMELINE_PART "timeline"
#define LINKS_PART "links"

static void forget_derived(struct subject *subject)
{
    catalog_free(&subject->catalog);
    subject->catalog = (struct catalog){.trace = &subject->model.trace};
    interval_index_free(&subject->narrowed);
    free(subject->conditions);
    subject->conditions = NULL;
}

static void advance(struct subject *subject, enum stage stage)
{
    subject->stage = stage;
    subject->catalog.critical = subject->links.critical_by_slice.items;
    pthread_cond_broadcast(&subject->has_advanced);
}

#define SAME_COLUMN(table, column)                                                                 \
    (!a->table.count ||                                                                            \
     memcmp(a->table.column, b->table.column, a->table.count * sizeof *a->table.column) == 0)

/* A recording may have grown, and the graph may bring several hosts' clocks into line. */
static bool has_same_timeline(const struct trace *a, const struct trace *b)
{
    return a->slices.count == b->slices.count && a->samples.count == b->samples.count &&
           a->dimensions.count == b->dimensions.count && a->sites.count == b->sites.count &&
           a->threads.count == b->threads.count && SAME_COLUMN(slices, begin_ns) &&
           SAME_COLUMN(slices, duration_ns) && SAME_COLUMN(slices, thread) &&
           SAME_COLUMN(slices, site) && SAME_COLUMN(samples, time_ns);
}

#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        __typeof__(a) held = (a);                                                                  \
        (a) = (b);                                                                                 \
        (b) = held;                                                                                \
    } while (0)

/* Only the finisher changes the model and its indexes, so it reads them without the lock. */
static bool read_again_with_graph(struct subject *subject)
{
    struct whole_model model;
    struct error error;
    bool ok = subject->reader->read(&model, subject->path, true, false, &error);
    bool is_changed = ok && !has_same_timeline(&model.trace, &subject->model.trace);
    struct timeline timeline = is_changed ? timeline_of(&model.trace) : (struct timeline){0};

    pthread_mutex_lock(&subject->lock);
    if (ok) {
        SWAP(model, subject->model);
        if (is_changed)
            SWAP(timeline, subject->timeline);
        timeline_attach(&subject->timeline, &subject->model.trace);
        forget_derived(subject);
    } else {
        subject->failure = error;
        advance(subject, STAGE_FAILED);
    }
    pthread_mutex_unlock(&subject->lock);
    timeline_archive(ARCHIVE_FREEING, &timeline);
    whole_model_free(&model);
    return ok;
}

/* Each part is of use only with those before it, so it must not push them out of the cache. */
static void keep_what_fits(struct subject *subject)
{
    const struct {
        const char *name;
        archive_function *list_parts;
        void *structure;
        bool is_cached;
    } parts[] = {
        {WHOLE_MODEL_PART, whole_model_archive, &subject->model, subject->is_model_cached},
        {TIMELINE_PART, timeline_archive, &subject->timeline, subject->is_timeline_cached},
        {LINKS_PART, links_archive, &subject->links, false},
    };
    double bytes = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        bytes += (double)archive_measure(parts[i].list_parts, parts[i].structure);
        if (!parts[i].is_cached && bytes <= cache_cap_bytes())
            cache_keep(subject->cache_key, parts[i].name, parts[i].list_parts, parts[i].structure);
    }
}

static void *finish(void *argument)
{
    struct subject *subject = argument;
    if (!subject->has_graph && !read_again_with_graph(subject))
        return NULL;
    struct links links = links_of(&subject->model.trace, &subject->model.graph, &subject->timeline);
    pthread_mutex_lock(&subject->lock);
    subject->links = links;
    advance(subject, STAGE_LINKS);
    pthread_mutex_unlock(&subject->lock);

    if (subject->cache_key.stamp && subject->reader->stamp(subject->path) == subject->stamp)
        keep_what_fits(subject);
    pthread_mutex_lock(&subject->lock);
    advance(subject, STAGE_CACHED);
    pthread_mutex_unlock(&subject->lock);
    return NULL;
}

static void load(struct subject *subject, bool shows_progress)
{
    const struct reader *reader = subject->reader;
    subject->stamp = reader->stamp(subject->path);
    struct cache_key key = subject->cache_key = reader->cache_key(subject->path);
    subject->is_model_cached =
        cache_fetch(key, WHOLE_MODEL_PART, whole_model_archive, &subject->model);
    subject->has_graph = subject->is_model_cached || !subject->stamp ||
                         !reader->is_worth_a_first_look(subject->path);
    if (!subject->is_model_cached &&
        !reader->read(&subject->model, subject->path, subject->has_graph, shows_progress,
                      &subject->failure))
        return;

    subject->is_timeline_cached =
        subject->is_model_cached &&
        cache_fetch(key, TIMELINE_PART, timeline_archive, &subject->timeline);
    if (!subject->is_timeline_cached)
        subject->timeline = timeline_of(&subject->model.trace);
    timeline_attach(&subject->timeline, &subject->model.trace);
    if (subject->is_timeline_cached &&
        cache_fetch(key, LINKS_PART, links_archive, &subject->links)) {
        links_attach(&subject->links, &subject->model.graph);
        advance(subject, STAGE_CACHED);
        return;
    }
    advance(subject, STAGE_SLICES);
    errno = pthread_create(&subject->finisher, NULL, finish, subject);
    subject->has_finisher = !errno;
    if (errno) {
        error_from_errno(&subject->failure, "cannot start a thread");
        advance(subject, STAGE_FAILED);
    }
}

static void unload(struct subject *subject)
{
    if (subject->has_finisher)
        pthread_join(subject->finisher, NULL);
    subject->has_finisher = false;
    forget_derived(subject);
    links_archive(ARCHIVE_FREEING, &subject->links);
    timeline_archive(ARCHIVE_FREEING, &subject->timeline);
    whole_model_free(&subject->model);
    subject->stage = STAGE_FAILED;
}

struct subject *subject_open(const struct reader *reader, const char *path, const char *name,
                             bool shows_progress)
{
    struct subject *subject = memory_zeroed(1, sizeof *subject);
    subject->reader = reader;
    subject->path = memory_copy_text(path);
    subject->name = memory_copy_text(name);
    subject->catalog.trace = &subject->model.trace;
    pthread_mutex_init(&subject->lock, NULL);
    pthread_cond_init(&subject->has_advanced, NULL);
    pthread_mutex_lock(&subject->lock);
    load(subject, shows_progress);
    pthread_mutex_unlock(&subject->lock);
    return subject;
}

void subject_close(struct subject *subject)
{
    unload(subject);
    pthread_mutex_destroy(&subject->lock);
    pthread_cond_destroy(&subject->has_advanced);
    free(subject->path);
    free(subject->name);
    free(subject);
}

bool subject_is_loading(const struct subject *subject)
{
    return subject->stage != STAGE_FAILED && subject->stage != STAGE_CACHED;
}

void subject_refresh(struct subject *subject)
{
    /* What is shown of a trace that has been deleted is all that is left of it. */
    if (access(subject->path, F_OK) != 0 ||
        (subject->stage != STAGE_FAILED && subject->stamp &&
         subject->stamp == subject->reader->stamp(subject->path)))
        return;
    subject_await(subject, STAGE_CACHED, &(struct error){0});
    if (subject->is_stopping)
        return;
    unload(subject);
    load(subject, false);
}

bool subject_await(struct subject *subject, enum stage stage, struct error *error)
{
    while (subject_is_loading(subject) && subject->stage < stage && !subject->is_stopping)
        pthread_cond_wait(&subject->has_advanced, &subject->lock);
    return subject->stage >= stage ||
           error_set(error, "%s",
                     subject->is_stopping ? "the viewer is closing" : subject->failure.message);
}

void subject_stop(struct subject *subject)
{
    subject->is_stopping = true;
    pthread_cond_broadcast(&subject->has_advanced);
}

static bool narrow(struct subject *subject, const text_vector *conditions, struct error *error)
{
    const id_vector *all = &subject->timeline.slices.ids;
    struct selection selection = {.trace = &subject->model.trace};
    vector_reserve(&selection.slices, all->count);
    VECTOR_EACH(slice, all)
        selection.slices.items[selection.slices.count++] = *slice;
    bool ok = true;
    VECTOR_EACH(condition, conditions)
        ok = ok && selection_narrow(&selection, &subject->catalog, *condition, error);
    if (ok) {
        interval_index_free(&subject->narrowed);
        subject->narrowed =
            timeline_part(&subject->timeline, selection.slices.items, selection.slices.count);
    }
    selection_free(&selection);
    return ok;
}

const struct interval_index *subject_narrow(struct subject *subject, const text_vector *conditions,
                                            struct error *error)
{
    if (!conditions->count)
        return &subject->timeline.slices;
    struct arena texts = {0};
    const char *joined = "";
    VECTOR_EACH(condition, conditions)
        joined = arena_printf(&texts, "%s%zu:%s", joined, strlen(*condition), *condition);
    bool ok = subject->conditions && strcmp(subject->conditions, joined) == 0;
    if (!ok && (ok = narrow(subject, conditions, error))) {
        free(subject->conditions);
        subject->conditions = memory_copy_text(joined);
    }
    arena_free(&texts);
    return ok ? &subject->narrowed : NULL;
}

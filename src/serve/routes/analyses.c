/* The routes that are verbs. Each runs the command itself, so it cannot differ from the command
 * line, holds up no other request, and leaves no memory behind. */
#include "serve/routes/answers.h"
#include "serve/subprocess.h"

#include <inttypes.h>
#include <unistd.h>

const char *const analysis_routes[] = {"report", "summary",  "parallelism", "path",        "whatif",
                                       "scale",  "overhead", "locks",       "granularity", "by",
                                       "flame",  "diff",     "frames",      "queues",      NULL};

/* None of these names a file, or changes the format. */
static const char *const options[] = {"by",     "cores", "counts", "derive", "factor", "from",
                                      "metric", "part",  "per",    "region", "sort",   "split",
                                      "target", "to",    "top",    "weight", "where"};
static const char *const own_parameters[] = {"token", "trace", "base", "dimensions"};

enum {
    USAGE_STATUS = 2
};

static bool is_among(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

struct command {
    text_vector words;
    struct arena texts;
};

static bool add_options(struct command *command, const struct query *query, struct error *error)
{
    for (size_t i = 0; i < query->count; i++) {
        const struct parameter *given = &query->parameters[i];
        if (is_among(given->name, own_parameters, COUNT_OF(own_parameters)))
            continue;
        if (!is_among(given->name, options, COUNT_OF(options)))
            return error_set(error, "the viewer takes no option '%.100s'", given->name);
        bool is_flag = strcmp(given->name, "counts") == 0;
        vector_push(&command->words, arena_printf(&command->texts, is_flag ? "--%s" : "--%s=%s",
                                                  given->name, given->value));
    }
    return true;
}

static bool compose(struct command *command, const struct query *query,
                    const struct subject *subject, const struct subject *base, struct error *error)
{
    bool is_diff = strcmp(query->route, "diff") == 0;
    bool is_by = strcmp(query->route, "by") == 0;
    const char *dimensions = query_text(query, "dimensions");
    if ((is_diff && !base) || (is_by && !dimensions))
        return error_set(error, "%s needs %s", query->route, is_by ? "dimensions" : "a base");
    if (subject->reader->options.count && (query_text(query, "from") || query_text(query, "to")))
        return error_set(error,
                         "from and to would undo the options that the viewer was started with");
    vector_push(&command->words, "strandprof");
    vector_push(&command->words, query->route);
    vector_push(&command->words, "--format=json");
    VECTOR_EACH(option, &subject->reader->options)
        vector_push(&command->words, *option);
    if (base && !is_diff)
        vector_push(&command->words, arena_printf(&command->texts, "--base=%s", base->path));
    if (!add_options(command, query, error))
        return false;
    vector_push(&command->words, "--");
    if (is_diff || is_by)
        vector_push(&command->words, is_by ? dimensions : base->path);
    vector_push(&command->words, subject->path);
    vector_push(&command->words, NULL);
    return true;
}

/* The verb reads the trace anew, so that must still be what the timeline shows. */
static enum status await_unchanged(struct subject *subject, struct cache_key *key,
                                   struct error *error)
{
    pthread_mutex_lock(&subject->lock);
    bool is_ready = subject_await(subject, STAGE_CACHED, error);
    uint64_t stamp = subject->stamp;
    *key = subject->cache_key;
    pthread_mutex_unlock(&subject->lock);
    if (!is_ready)
        return STATUS_CANNOT_ANSWER;
    if (!stamp || stamp == subject->reader->stamp(subject->path))
        return STATUS_OK;
    error_set(error,
              access(subject->path, F_OK) == 0 ? "%s has changed on disk; reload the page"
                                               : "%s is no longer on disk, which this view needs",
              subject->name);
    return STATUS_CHANGED;
}

const char *without_directory(const char *message, const char *path)
{
    return strncmp(message, path, strlen(path)) == 0 ? message + (basename(path) - path) : message;
}

static struct reply reply_of_outcome(struct outcome_of_run *outcome, const char *verb,
                                     const char *path)
{
    static const char prefix[] = "strandprof: ";
    if (outcome->output.count > MOST_OUTPUT_BYTES)
        return reply_of_failure(
            STATUS_CANNOT_ANSWER,
            "this answer is over %d MB, which no page can hold; filter it, or use strandprof %s",
            MOST_OUTPUT_BYTES >> 20, verb);
    char *message = outcome->last_message;
    char *advice = strstr(message, "; see strandprof ");
    if (advice)
        *advice = '\0';
    if (outcome->exit_status < 0 || strncmp(message, prefix, strlen(prefix)) != 0)
        return reply_of_failure(STATUS_BROKEN, "%s did not finish: %s", verb, message);
    return reply_of_failure(outcome->exit_status == USAGE_STATUS ? STATUS_BAD_REQUEST
                                                                 : STATUS_CANNOT_ANSWER,
                            "%s", without_directory(message + strlen(prefix), path));
}

static void archive_output(struct archive *archive, void *structure)
{
    archive_vector(archive, (char_vector *)structure);
}

static struct reply run_or_recall(struct viewer *viewer, const struct query *query,
                                  const struct command *command, struct cache_key key,
                                  uint64_t hash)
{
    for (const char *const *word = command->words.items; *word; word++)
        hash = hash_text(hash, *word);
    char part[32];
    snprintf(part, sizeof part, "answer-%016" PRIx64, hash);
    struct outcome_of_run outcome = {0};
    if (!cache_fetch(key, part, archive_output, &outcome.output)) {
        while (sem_wait(&viewer->free_analysts) != 0)
            continue;
        outcome = run_own_program(command->words.items, query->socket);
        sem_post(&viewer->free_analysts);
        if (outcome.exit_status == 0 && key.stamp &&
            viewer->reader->cache_key(key.path).stamp == key.stamp)
            cache_keep(key, part, archive_output, &outcome.output);
    }
    size_t length = outcome.output.count;
    struct reply reply =
        outcome.exit_status == 0 && length
            ? (struct reply){STATUS_OK,
                             memcpy(memory_zeroed(length + 1, 1), outcome.output.items, length),
                             length}
            : reply_of_outcome(&outcome, query->route, key.path);
    vector_free(&outcome.output);
    return reply;
}

struct reply answer_analysis(struct viewer *viewer, const struct query *query,
                             struct subject *subject, struct subject *base)
{
    struct command command = {0};
    struct cache_key key, base_key = {0};
    struct error error;
    enum status status = compose(&command, query, subject, base, &error)
                             ? await_unchanged(subject, &key, &error)
                             : STATUS_BAD_REQUEST;
    if (status == STATUS_OK && base) {
        status = await_unchanged(base, &base_key, &error);
        key.stamp = base_key.stamp ? key.stamp : 0;
    }
    struct reply reply = status == STATUS_OK
                             ? run_or_recall(viewer, query, &command, key, base_key.stamp)
                             : reply_of_failure(status, "%s", error.message);
    vector_free(&command.words);
    arena_free(&command.texts);
    return reply;
}

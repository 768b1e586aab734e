#include "serve/routes.h"

#include "serve/routes/answers.h"

#include <stdarg.h>

static const struct timeline_route {
    const char *name;
    enum stage stage;
    bool (*answer)(struct inquiry *inquiry);
} timeline_routes[] = {
    {"outline", STAGE_SLICES, answer_outline},  {"timeline", STAGE_SLICES, answer_timeline},
    {"ranking", STAGE_SLICES, answer_ranking},  {"search", STAGE_SLICES, answer_search},
    {"totals", STAGE_SLICES, answer_totals},    {"slice", STAGE_SLICES, answer_slice},
    {"strands", STAGE_LINKS, answer_strands},   {"step", STAGE_LINKS, answer_step},
    {"locate", STAGE_LINKS, answer_locate},     {"edges", STAGE_LINKS, answer_edges},
    {"messages", STAGE_LINKS, answer_messages}, {"curves", STAGE_LINKS, answer_curves},
};

static struct output start_reply(struct reply *reply, enum status status)
{
    *reply = (struct reply){.status = status};
    struct output out = {.file = memory_checked(open_memstream(&reply->json, &reply->length)),
                         .format = OUTPUT_JSON};
    output_begin(&out);
    return out;
}

static void end_reply(struct output *out)
{
    output_end(out);
    memory_checked(fclose(out->file) == 0 ? out : NULL);
}

struct reply reply_of_failure(enum status status, const char *format, ...)
{
    struct error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    struct reply reply;
    struct output out = start_reply(&reply, status);
    output_field(&out, "error", cell_text(error.message));
    end_reply(&out);
    return reply;
}

static void describe_subject(struct output *out, size_t id, const struct subject *subject)
{
    output_field(out, "id", cell_integer(id));
    output_field(out, "name", cell_text(subject->name));
}

static struct reply list_subjects(struct viewer *viewer)
{
    struct reply reply;
    struct output out = start_reply(&reply, STATUS_OK);
    output_open(&out, "traces", '[');
    struct subject *subject;
    for (size_t id = 0; (subject = viewer_subject(viewer, id)); id++) {
        pthread_mutex_lock(&subject->lock);
        subject_refresh(subject);
        pthread_mutex_unlock(&subject->lock);
        output_open(&out, NULL, '{');
        describe_subject(&out, id, subject);
        output_close(&out, '}');
    }
    output_close(&out, ']');
    end_reply(&out);
    return reply;
}

struct reply route_open_upload(struct viewer *viewer, const char *path)
{
    struct error error;
    uint32_t id = viewer_open(viewer, path, false, &error);
    if (id == NO_ID) {
        remove(path);
        return reply_of_failure(STATUS_CANNOT_ANSWER, "%s", without_directory(error.message, path));
    }
    struct reply reply;
    struct output out = start_reply(&reply, STATUS_OK);
    describe_subject(&out, id, viewer_subject(viewer, id));
    end_reply(&out);
    return reply;
}

static bool mentions_critical_path(const struct query *query)
{
    for (size_t i = 0; i < query->count; i++)
        if (strcmp(query->parameters[i].name, "q") != 0 &&
            strstr(query->parameters[i].value, "critical"))
            return true;
    return false;
}

static struct reply answer_from_index(struct subject *subject, const struct query *query,
                                      const struct timeline_route *route)
{
    struct reply reply;
    struct inquiry inquiry = {.query = query,
                              .subject = subject,
                              .trace = &subject->model.trace,
                              .out = start_reply(&reply, STATUS_OK)};
    pthread_mutex_lock(&subject->lock);
    bool is_ready = subject_await(
        subject, mentions_critical_path(query) ? STAGE_LINKS : route->stage, &inquiry.error);
    bool ok = is_ready && inquiry_read(&inquiry) && route->answer(&inquiry);
    pthread_mutex_unlock(&subject->lock);
    end_reply(&inquiry.out);
    inquiry_free(&inquiry);
    if (ok)
        return reply;
    free(reply.json);
    return reply_of_failure(is_ready ? STATUS_BAD_REQUEST : STATUS_CANNOT_ANSWER, "%s",
                            inquiry.error.message);
}

/* Leaves `subject` alone if the parameter is absent. */
static bool find_subject(struct viewer *viewer, const struct query *query, const char *name,
                         struct subject **subject, struct error *error)
{
    int64_t id = -1;
    return query_integer(query, name, 0, MOST_SUBJECTS, &id, error) &&
           (id < 0 || (*subject = viewer_subject(viewer, (size_t)id)) ||
            error_set(error, "there is no trace %d", (int)id));
}

struct reply route_answer(struct viewer *viewer, const struct query *query)
{
    if (strcmp(query->route, "traces") == 0)
        return list_subjects(viewer);
    struct subject *subject = viewer_subject(viewer, 0), *base = NULL;
    struct error error;
    if (!find_subject(viewer, query, "trace", &subject, &error) ||
        !find_subject(viewer, query, "base", &base, &error))
        return reply_of_failure(STATUS_NOT_FOUND, "%s", error.message);
    for (size_t i = 0; i < COUNT_OF(timeline_routes); i++)
        if (strcmp(query->route, timeline_routes[i].name) == 0)
            return answer_from_index(subject, query, &timeline_routes[i]);
    for (const char *const *verb = analysis_routes; *verb; verb++)
        if (strcmp(query->route, *verb) == 0)
            return answer_analysis(viewer, query, subject, base);
    return reply_of_failure(STATUS_NOT_FOUND, "there is no route '%.100s'", query->route);
}

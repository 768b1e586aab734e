/* The viewer's routes, with no socket. */
#include "fuzz.h"

#include "cli/view/opening.h"
#include "serve/routes.h"

#include <string.h>

/* These would start this program again. What they parse is the query target's. */
static bool is_analysis(const char *route)
{
    const char *const *verb = analysis_routes;
    while (*verb && strcmp(*verb, route) != 0)
        verb++;
    return *verb;
}

/* Each line is ROUTE?NAME=VALUE&..., with nothing encoded. */
static void ask(struct viewer *viewer, const char *lines, size_t length)
{
    char *copy = memory_printf("%.*s", (int)length, lines);
    for (char *rest = copy, *line; (line = strsep(&rest, "\n"));) {
        const char *route = strsep(&line, "?");
        VECTOR(struct parameter) parameters = {0};
        for (char *value; (value = strsep(&line, "&"));) {
            const char *name = strsep(&value, "=");
            vector_push(&parameters, (struct parameter){name, value ? value : ""});
        }
        struct query query = {route, parameters.items, parameters.count, -1};
        if (!is_analysis(route))
            free(route_answer(viewer, &query).json);
        vector_free(&parameters);
    }
    free(copy);
}

static bool open_whole(struct opened_viewer *opened, char **traces, size_t count)
{
    struct error error;
    bool ok = open_viewer(opened, &(struct invocation){.operands = traces, .operand_count = count},
                          &error);
    struct subject *subject;
    for (size_t id = 0; (subject = viewer_subject(&opened->viewer, id)); id++) {
        pthread_mutex_lock(&subject->lock);
        subject_await(subject, STAGE_CACHED, &error);
        pthread_mutex_unlock(&subject->lock);
    }
    return ok;
}

void view_trace(const char *trace)
{
    static const char tour[] =
        "outline\ntimeline?width=20&q=a\nstrands?width=20&critical\nranking\n"
        "totals\nslice?id=1\nedges?id=1\nstep?index=1\nmessages\ncurves?width=9";
    struct opened_viewer opened;
    if (open_whole(&opened, (char *[]){(char *)trace, NULL}, 1))
        ask(&opened.viewer, tour, strlen(tour));
    close_viewer(&opened, EXIT_FAILURE);
}

void fuzz_routes(const char *bytes, size_t length)
{
    static struct opened_viewer opened;
    if (!opened.viewer.reader &&
        !open_whole(&opened, (char *[]){"pipeline.json", "tasks.strand", NULL}, 2))
        abort();
    ask(&opened.viewer, bytes, length);
}

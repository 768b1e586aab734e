#include "cli/messages.h"
#include "cli/option_numbers.h"
#include "cli/profile.h"
#include "render/breakdown.h"

enum {
    TEXT_ROWS = 40
};

struct question {
    struct output out;
    struct breakdown_request request;
    struct breakdown_view view;
    bool as_graph;
};

static bool read_order(const struct invocation *invocation, struct question *question)
{
    static const char *const names[] = {
        [ORDER_TOTAL] = "total", [ORDER_SELF] = "self", [ORDER_DESC] = "desc",
        [ORDER_COUNT] = "count", [ORDER_MAX] = "max",   [ORDER_CRITICAL] = "critical",
        [ORDER_VALUE] = "value"};
    const char *wanted = option_value(invocation, "sort");
    wanted = wanted ? wanted : names[question->view.counts_only ? ORDER_COUNT : ORDER_TOTAL];
    for (; question->request.order < COUNT_OF(names); question->request.order++)
        if (strcmp(wanted, names[question->request.order]) == 0)
            return true;
    usage_error(invocation->verb,
                "rows sort by total, self, desc, count, max, critical or value, not '%s'", wanted);
    return false;
}

/* The names point into `list`. */
static bool read_names(const struct invocation *invocation, char *list, struct question *question)
{
    struct breakdown_request *request = &question->request;
    size_t most = question->as_graph ? 1 : BREAKDOWN_MAX_LEVELS;
    for (char *name; (name = strsep(&list, ","));) {
        if (request->levels == most) {
            usage_error(invocation->verb, "%s takes at most %zu dimension%s",
                        question->as_graph ? "--dot" : "by", most, plural(most));
            return false;
        }
        name += strspn(name, " ");
        for (size_t length = strlen(name); length && name[length - 1] == ' ';)
            name[--length] = '\0';
        request->names[request->levels++] = name;
    }
    return true;
}

static bool find_dimensions(struct profile *profile, struct breakdown_request *request,
                            struct error *error)
{
    for (size_t level = 0; level < request->levels; level++)
        if (!(request->values[level] =
                  catalog_find(&profile->catalog, request->names[level], error)))
            return false;
    return request->order != ORDER_CRITICAL || catalog_find(&profile->catalog, "@critical", error);
}

static bool answer(const struct invocation *invocation, struct question *question,
                   struct error *error)
{
    struct profile_needs needs = {.critical_path = mentions_critical_path(invocation),
                                  .metric = option_value(invocation, "metric")};
    profile_share(invocation, needs);
    struct profile *profile = profile_open(invocation->operands[1], needs, error);
    if (!profile)
        return false;
    struct breakdown_request *request = &question->request;
    request->critical = needs.critical_path ? profile->critical : NULL;
    struct selection selection;
    bool ok = profile_select(profile, invocation, &selection, error) &&
              find_dimensions(profile, request, error);
    if (ok) {
        struct breakdown breakdown =
            (question->as_graph ? breakdown_of_calls : breakdown_of)(&selection, request);
        if (question->as_graph)
            render_calls_dot(stdout, &profile->trace, &breakdown, question->view);
        else
            render_breakdown(&question->out, &selection, &breakdown, question->view);
        breakdown_free(&breakdown);
    }
    selection_free(&selection);
    profile_close(profile);
    return ok;
}

static int run(const struct invocation *invocation)
{
    struct question question = {.view.counts_only = option_value(invocation, "counts"),
                                .as_graph = option_value(invocation, "dot")};
    if (question.as_graph && option_value(invocation, "format"))
        return usage_error(invocation->verb,
                           "--dot is a format of its own, so it takes no --format");
    if (!output_for(invocation, stdout, &question.out))
        return EXIT_USAGE;
    question.view.top = question.out.format == OUTPUT_TEXT && !question.as_graph ? TEXT_ROWS : 0;
    char *list = memory_copy_text(invocation->operands[0]);
    struct error error;
    int status = EXIT_USAGE;
    if (option_limit(invocation, "top", &question.view.top) && read_order(invocation, &question) &&
        read_names(invocation, list, &question))
        status = answer(invocation, &question, &error) ? EXIT_SUCCESS : fail(&error);
    free(list);
    return status;
}

static const struct option_spec by_options[] = {
    {"top", 0, "N", "rows in each table; 40 in text by default, and 0 for all"},
    {"sort", 0, "KEY", "total (the default), self, desc, count, max, critical or value"},
    {"counts", 0, NULL, "leave the times out"},
    {"dot", 0, NULL, "a Graphviz graph of which values call which"},
    {0},
};

static const struct verb by_verb = {
    .name = "by",
    .rank = 100,
    .summary = "Total, self, descendants and count along any dimensions",
    .operands = "DIM[,DIM...] [TRACE]",
    .description =
        "One table for the first dimension, and one for each of its rows along the next.\n"
        "Total is the time that a row's records cover, so recursion counts once. Self leaves out\n"
        "what is nested in them, and desc is the rest. Every trace has the dimensions name, type,\n"
        "site, function, file, thread, process, rank, host, executor, parent, depth, duration and\n"
        "critical.",
    .examples = "  strandprof by rule,cached\n"
                "  strandprof by rule --sort critical\n"
                "  strandprof by size --derive 'size=bucket(duration,1us,1ms)' --where type=task\n",
    .options = {by_options, selection_options, metric_options},
    .min_operands = 1,
    .max_operands = 2,
    .run = run,
};
VERB(by_verb);

#include "render/path.h"
#include "cli/messages.h"
#include "cli/study.h"
#include "render/site_graph.h"

static bool answer(const struct invocation *invocation, const char *path, struct output *out,
                   struct error *error)
{
    bool as_dot = option_value(invocation, "dot");
    struct study study;
    bool ok =
        study_read(&study, invocation, path, STUDY_EDGES | (as_dot ? STUDY_PROFILE : 0), error);
    if (ok && as_dot) {
        site_edge_vector edges = site_edges_of(&study.graph);
        render_site_graph(out->file, &study.trace, &study.profile, &edges);
        vector_free(&edges);
    } else if (ok) {
        struct critical_path critical = critical_path_of(&study.workload);
        render_path(out, &study.workload, &critical);
        critical_path_free(&critical);
    }
    study_free(&study);
    return ok;
}

static int run(const struct invocation *invocation)
{
    if (option_value(invocation, "dot") && option_value(invocation, "format"))
        return usage_error(invocation->verb,
                           "--dot is a format of its own, so it takes no --format");
    return answer_on_stdout(invocation, 0, answer);
}

static const struct option_spec path_options[] = {
    {"dot", 0, NULL, "write the task graph by site, for Graphviz"},
    {0},
};

static const struct verb path_verb = {
    .name = "path",
    .rank = 42,
    .summary = "The critical path, step by step",
    .operands = "[TRACE]",
    .description =
        "Lists the code on the heaviest path through the task graph, in order. Steps that repeat\n"
        "are folded into one, and the shares add up to 100%.",
    .examples = "  strandprof path\n"
                "  strandprof path --dot | dot -Tsvg > tasks.svg\n",
    .options = {path_options, metric_options, per_options},
    .max_operands = 1,
    .run = run,
};
VERB(path_verb);

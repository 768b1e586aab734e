#include "render/parallelism.h"
#include "cli/study.h"

static bool answer_per(const struct invocation *invocation, const char *path, struct output *out,
                       struct error *error)
{
    struct study study;
    bool ok = study_read(&study, invocation, path, STUDY_PROFILE | STUDY_EDGES, error);
    if (ok) {
        struct verdict verdict = verdict_of(&study.trace, &study.profile);
        render_parallelism(out, &study.trace, &study.profile, &verdict);
    }
    study_free(&study);
    return ok;
}

static bool answer(const struct invocation *invocation, const char *path, struct output *out,
                   struct error *error)
{
    struct trace trace;
    struct graph_sink *fold = parallelism_start();
    struct load_options options = {.graph = fold, .metric = option_value(invocation, "metric")};
    bool ok = read_trace(&trace, path, options, error) && require_edges(&trace, path, error);
    struct parallelism_profile profile = parallelism_finish(fold);
    if (ok) {
        struct verdict verdict = verdict_of(&trace, &profile);
        render_parallelism(out, &trace, &profile, &verdict);
    }
    parallelism_free(&profile);
    trace_free(&trace);
    return ok;
}

static int run(const struct invocation *invocation)
{
    return answer_on_stdout(invocation, 0, asks_for_frames(invocation) ? answer_per : answer);
}

static const struct verb parallelism_verb = {
    .name = "parallelism",
    .rank = 40,
    .summary = "Work, span and share of the critical path for each spawn site",
    .operands = "[TRACE]",
    .description =
        "A site's work and span are those of its tasks with all their descendants, and recursion\n"
        "is counted once. Its share of the critical path is that of its tasks' own code, so the\n"
        "shares add up to 100%. The first row has the whole program's work and span.",
    .examples = "  strandprof parallelism\n"
                "  strandprof parallelism sort.1.strand --format csv > sites.csv\n",
    .options = {metric_options, per_options},
    .max_operands = 1,
    .run = run,
};
VERB(parallelism_verb);

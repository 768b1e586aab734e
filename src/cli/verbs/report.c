#include "cli/verbs/report.h"

#include "render/report.h"

bool answer_report(const struct invocation *invocation, const char *path, struct output *out,
                   struct error *error)
{
    (void)invocation;
    struct trace trace;
    struct graph_sink *fold = parallelism_start();
    bool ok = read_trace(&trace, path, (struct load_options){.graph = fold}, error);
    struct parallelism_profile profile = parallelism_finish(fold);
    if (ok) {
        struct verdict verdict = verdict_of(&trace, &profile);
        render_report(out, &trace, &profile, &verdict);
    }
    parallelism_free(&profile);
    trace_free(&trace);
    return ok;
}

static int run(const struct invocation *invocation)
{
    return answer_on_stdout(invocation, 0, answer_report);
}

static const struct verb report_verb = {
    .name = "report",
    .rank = 20,
    .summary = "Say how far the program can scale, and what holds it back",
    .operands = "[TRACE]",
    .description = "Gives the verdict, the work, the span, and what holds the critical path.",
    .examples = "  strandprof report\n"
                "  strandprof report sort.1.strand --format json\n",
    .options = {format_options},
    .max_operands = 1,
    .run = run,
};
VERB(report_verb);

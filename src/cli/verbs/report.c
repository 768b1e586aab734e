#include "cli/verbs/report.h"

#include "cli/study.h"
#include "render/report.h"

bool answer_report(const struct invocation *invocation, const char *path, struct output *out,
                   struct error *error)
{
    struct study study;
    bool ok = study_read(&study, invocation, path, STUDY_PROFILE, error);
    if (ok && study.trace.has_graph) {
        struct report report = report_of(&study.workload, &study.profile);
        render_report(out, &study.workload, &study.profile, &report);
        report_free(&report);
    } else if (ok) {
        render_report_without_graph(out, &study.trace);
    }
    study_free(&study);
    return ok;
}

static int run(const struct invocation *invocation)
{
    return answer_on_stdout(invocation, 0, answer_report);
}

static const struct verb report_verb = {
    .name = "report",
    .rank = 20,
    .summary = "Say how far the program can scale, and what to fix first",
    .operands = "[TRACE]",
    .description = "Gives the verdict, the work and span, the predicted speed-up, where the cores' "
                   "time went,\nand the code that costs the most of it.",
    .examples = "  strandprof report\n"
                "  strandprof report sort.1.strand --format json\n",
    .options = {metric_options},
    .max_operands = 1,
    .run = run,
};
VERB(report_verb);

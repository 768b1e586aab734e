#include "cli/verbs/report.h"

#include "cli/study.h"
#include "render/report.h"

/* A service's queues, and what a job's ranks do to each other, would be lost in an excerpt. */
static bool narrow_if_harmless(struct study *study, const struct invocation *invocation,
                               struct error *error)
{
    bool wants_one = option_value(invocation, "frame");
    if (trace_is_job(&study->trace))
        return !wants_one ||
               error_set(
                   error,
                   "a job's report is of all its frames; for one, use: strandprof path --frame");
    struct queues queues = {0};
    if (option_value(invocation, "per") && !wants_one && !study->trace.metric)
        queues = service_queues_of(&study->workload);
    queues_free(&queues);
    return queues.is_service || study_narrow(study, invocation, error);
}

bool answer_report(const struct invocation *invocation, const char *path, struct output *out,
                   struct error *error)
{
    struct study study;
    bool ok = study_read(&study, invocation, path, STUDY_PROFILE | STUDY_FRAMES, error) &&
              (!study.trace.has_graph || narrow_if_harmless(&study, invocation, error));
    if (ok) {
        struct report report =
            study.trace.has_graph ? report_of(&study.workload, &study.profile) : (struct report){0};
        if (study.frame_review.median.number && !option_value(invocation, "frame")) {
            report.frames = &study.frames;
            report.frame_review = &study.frame_review;
        }
        render_report(out, &study.workload, &study.profile, &report);
        report_free(&report);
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
                "  strandprof report sort.1.strand --format json\n"
                "  strandprof report --per request\n",
    .options = {metric_options, per_options},
    .max_operands = 1,
    .run = run,
};
VERB(report_verb);

#include "render/diff.h"
#include "base/numbers.h"
#include "cli/measuring.h"
#include "cli/messages.h"
#include "cli/reading.h"
#include "render/cost.h"

static bool within_limit(const struct diff *diff, const char *what, struct change change,
                         double percent, struct error *error)
{
    const struct trace *trace = &diff->after->trace;
    return !diff_grew(diff, change, percent) ||
           error_set(error, "%s grew from %s to %s, which is more than the %g%% allowed", what,
                     cost_text(trace, change.before).text, cost_text(trace, change.after).text,
                     percent);
}

/* A run that was cut short has less work, and must not pass for that. */
static bool passes_gate(const struct diff *diff, char *const paths[2], double percent,
                        struct error *error)
{
    for (int i = 0; i < 2; i++)
        if (trace_has_note(&(i ? diff->after : diff->before)->trace, NOTE_INCOMPLETE))
            return error_set(error, "%s: is incomplete, so it cannot pass --fail-above", paths[i]);
    return within_limit(diff, "work", diff->total.work, percent, error) &&
           within_limit(diff, "the span", diff->total.critical, percent, error);
}

static int run(const struct invocation *invocation)
{
    struct output out;
    if (!output_for(invocation, stdout, &out))
        return EXIT_USAGE;
    const char *limit = option_value(invocation, "fail-above");
    char *end = NULL;
    double percent = limit ? strtod(limit, &end) : 0;
    if (limit && (end == limit || end[*end == '%'] || !(percent >= 0)))
        return usage_error(invocation->verb, "--fail-above takes a percentage such as 10, not '%s'",
                           limit);

    struct measured_run runs[2];
    struct error error;
    bool ok = measure_pair(runs, invocation->operands, option_value(invocation, "metric"), &error);
    if (ok) {
        struct diff diff = diff_of(&runs[0], &runs[1]);
        render_diff(&out, &diff);
        fflush(stdout);
        ok = !limit || passes_gate(&diff, invocation->operands, percent, &error);
        diff_free(&diff);
    }
    measured_run_free(&runs[0]);
    measured_run_free(&runs[1]);
    return ok ? EXIT_SUCCESS : fail(&error);
}

static const struct option_spec diff_options[] = {
    {"fail-above", 0, "PERCENT", "exit with 1 if work or span grew by more than this"},
    {0},
};

static const struct verb diff_verb = {
    .name = "diff",
    .rank = 80,
    .summary = "What grew between two runs",
    .operands = "BEFORE AFTER",
    .description =
        "Compares work, span and counters by region and by site, ranked by the work that each\n"
        "adds. Between two versions, that finds a regression. Between one thread and several, it\n"
        "finds false sharing, contention and a lack of memory bandwidth.",
    .examples = "  strandprof diff sort.1.strand sort.2.strand\n"
                "  strandprof diff main.strand branch.strand --fail-above 10\n",
    .options = {diff_options, metric_options},
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
VERB(diff_verb);

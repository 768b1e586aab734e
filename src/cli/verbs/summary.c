#include "render/summary.h"
#include "cli/profile.h"

static bool answer(const struct invocation *invocation, const char *path, struct output *out,
                   struct error *error)
{
    struct profile_needs needs = {.metric = option_value(invocation, "metric")};
    profile_share(invocation, needs);
    struct profile *profile = profile_open(path, needs, error);
    if (!profile)
        return false;
    struct summary summary = summary_of(&profile->trace);
    render_summary(out, &profile->trace, &summary);
    summary_free(&summary);
    profile_close(profile);
    return true;
}

static int run(const struct invocation *invocation)
{
    return answer_on_stdout(invocation, 0, answer);
}

static const struct verb summary_verb = {
    .name = "summary",
    .rank = 30,
    .summary = "Count, total, mean, min and max by type, name and worker",
    .operands = "[TRACE]",
    .description = "Times are elapsed times of slices, so a task's time holds that of the tasks "
                   "nested in it.\n"
                   "Utilisation is the share of the run that a worker spent working.",
    .examples = "  strandprof summary\n"
                "  strandprof summary sort.1.strand --format json\n",
    .options = {metric_options},
    .max_operands = 1,
    .run = run,
};
VERB(summary_verb);

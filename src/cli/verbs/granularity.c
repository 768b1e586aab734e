#include "render/granularity.h"
#include "cli/messages.h"
#include "cli/study.h"
#include "cli/tgp/scripts.h"

#include <string.h>

static const struct option_spec options[] = {
    {"by", 0, "GROUP",
     "site, or class: a name or function, wherever it is created (Java's default)"},
    {0},
};

/* The verdicts rest on time, so that takes a second reading. */
static bool judge_by_time(struct granularity *counted, const struct invocation *invocation,
                          const char *path, struct error *error)
{
    struct study study;
    bool ok = study_read(&study, &(struct invocation){.verb = invocation->verb}, path, STUDY_SLICES,
                         error);
    if (ok) {
        struct granularity timed = granularity_of(&study.workload, counted->is_by_class);
        granularity_take_verdicts(counted, &timed);
        vector_free(&timed.classes);
    }
    study_free(&study);
    return ok;
}

static bool answer(const struct invocation *invocation, const char *path, struct output *out,
                   struct error *error)
{
    const char *group = option_value(invocation, "by");
    struct study study;
    bool ok = study_read(&study, invocation, path, STUDY_SLICES, error);
    if (ok) {
        struct granularity granularity = granularity_of(
            &study.workload, group ? strcmp(group, "class") == 0 : has_task_classes(&study.trace));
        ok = !study.trace.metric || judge_by_time(&granularity, invocation, path, error);
        if (ok)
            render_granularity(out, &study.trace, &granularity);
        vector_free(&granularity.classes);
    }
    study_free(&study);
    return ok;
}

static int run(const struct invocation *invocation)
{
    const char *group = option_value(invocation, "by");
    if (group && strcmp(group, "site") != 0 && strcmp(group, "class") != 0)
        return usage_error(invocation->verb, "--by takes site or class, not '%s'", group);
    return answer_on_stdout(invocation, 0, answer);
}

static const struct verb granularity_verb = {
    .name = "granularity",
    .rank = 55,
    .summary = "Whether tasks are too fine or too coarse",
    .operands = "[TRACE]",
    .description =
        "A task's size is its own work, without that of tasks nested in it. Too fine is judged\n"
        "against what it costs to schedule, and too coarse against the cores that it leaves idle.\n"
        "tgp's analyses are granularity diagnose, fine, coarse, aggregate and gc-filter.",
    .examples = "  strandprof granularity\n"
                "  strandprof granularity sort.1.strand --by class --format json\n",
    .options = {options, metric_options},
    .max_operands = 1,
    .run = run,
    .subverbs = tgp_scripts,
};
VERB(granularity_verb);

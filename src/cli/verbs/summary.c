#include "render/summary.h"
#include "cli/reading.h"

static bool answer(const struct invocation *invocation, const char *path, struct output *out,
                   struct error *error)
{
    (void)invocation;
    struct trace trace;
    bool ok = read_trace(&trace, path, (struct load_options){.keep_slices = true}, error);
    if (ok) {
        struct summary summary = summary_of(&trace);
        render_summary(out, &trace, &summary);
        summary_free(&summary);
    }
    trace_free(&trace);
    return ok;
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
    .options = {format_options},
    .max_operands = 1,
    .run = run,
};
VERB(summary_verb);

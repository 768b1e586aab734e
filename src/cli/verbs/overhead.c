#include "render/overhead.h"
#include "cli/study.h"

static bool answer(const struct invocation *invocation, const char *path, struct output *out,
                   struct error *error)
{
    struct study study;
    bool ok = study_read(&study, invocation, path, STUDY_EDGES, error);
    if (ok) {
        struct overhead overhead = overhead_of(&study.workload);
        struct core_time time = core_time_of(&study.workload, &overhead);
        render_overhead(out, &study.workload, &overhead, &time);
        core_time_free(&time);
        overhead_free(&overhead);
    }
    study_free(&study);
    return ok;
}

static int run(const struct invocation *invocation)
{
    return answer_on_stdout(invocation, 0, answer);
}

static const struct verb overhead_verb = {
    .name = "overhead",
    .rank = 48,
    .summary = "Scheduling cost by site, and why cores were idle",
    .operands = "[TRACE]",
    .description =
        "Splits cores × elapsed time by what the cores did, and charges the time with nothing\n"
        "ready to the code that was running then. A site's scheduling cost is that of creating,\n"
        "starting and joining its tasks, without the time spent spinning for something to do.",
    .examples = "  strandprof overhead\n"
                "  strandprof overhead sort.1.strand --format csv > sites.csv\n",
    .options = {format_options, per_options},
    .max_operands = 1,
    .run = run,
};
VERB(overhead_verb);

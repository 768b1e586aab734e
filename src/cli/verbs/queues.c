#include "render/queues.h"
#include "cli/study.h"

static bool answer(const struct invocation *invocation, const char *path, struct output *out,
                   struct error *error)
{
    struct study study;
    bool ok = study_read(&study, invocation, path, 0, error) &&
              (study.trace.has_graph ||
               error_set(error,
                         "%s does not say when its tasks were submitted; `strandprof summary` "
                         "shows how long they ran",
                         path ? path : trace_text(&study.trace, study.trace.command)));
    if (ok) {
        struct queues queues = queues_of(&study.workload);
        render_queues(out, &study.trace, &queues);
        queues_free(&queues);
    }
    study_free(&study);
    return ok;
}

static int run(const struct invocation *invocation)
{
    return answer_on_stdout(invocation, 0, answer);
}

static const struct verb queues_verb = {
    .name = "queues",
    .rank = 51,
    .summary = "Time queued and running by executor and class, and whether a pool is too small",
    .operands = "[TRACE]",
    .description =
        "A task is queued from when it is ready until it begins. A pool is saturated while every\n"
        "worker is busy and a task waits. Pools whose work arrives from outside get a verdict.",
    .examples = "  strandprof queues\n"
                "  strandprof queues server.1.strand --format csv > queues.csv\n",
    .options = {format_options},
    .max_operands = 1,
    .run = run,
};
VERB(queues_verb);

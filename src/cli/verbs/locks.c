#include "render/locks.h"
#include "cli/study.h"

static bool answer(const struct invocation *invocation, const char *path, struct output *out,
                   struct error *error)
{
    struct study study;
    bool ok = study_read(&study, invocation, path, STUDY_EDGES, error);
    if (ok) {
        lock_site_vector rows = lock_sites_of(&study.graph);
        render_locks(out, &study.trace, &rows);
        vector_free(&rows);
    }
    study_free(&study);
    return ok;
}

static int run(const struct invocation *invocation)
{
    return answer_on_stdout(invocation, 0, answer);
}

static const struct verb locks_verb = {
    .name = "locks",
    .rank = 49,
    .summary = "Wait and hold time of locks, by the line that takes them",
    .operands = "[TRACE]",
    .description =
        "Lists each place that takes a lock, with how often it did, how long it held the lock and\n"
        "how long it waited for it. The longest wait comes first.",
    .examples = "  strandprof locks\n"
                "  strandprof locks server.1.strand --format csv > locks.csv\n",
    .options = {format_options, per_options},
    .max_operands = 1,
    .run = run,
};
VERB(locks_verb);

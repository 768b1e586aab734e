#include "render/scale.h"
#include "cli/messages.h"
#include "cli/option_numbers.h"
#include "cli/study.h"

enum {
    DEFAULT_MOST_CORES = 64
};

static int predict(const struct invocation *invocation, const count_vector *cores,
                   struct output *out)
{
    struct study study;
    struct error error;
    bool ok = study_read(&study, invocation, invocation->operands[0], STUDY_EDGES, &error);
    if (ok) {
        struct scaling scaling = scale_predict(&study.workload, cores->items, cores->count);
        render_scale(out, &study.workload, &scaling);
        scaling_free(&scaling);
    }
    study_free(&study);
    return ok ? EXIT_SUCCESS : fail(&error);
}

static int run(const struct invocation *invocation)
{
    struct output out;
    count_vector cores = {0};
    if (!option_value(invocation, "cores"))
        for (uint32_t count = 1; count <= DEFAULT_MOST_CORES; count *= 2)
            vector_push(&cores, count);
    int status = output_for(invocation, stdout, &out) &&
                         option_counts(invocation, "cores", SCALE_MOST_CORES, &cores)
                     ? predict(invocation, &cores, &out)
                     : EXIT_USAGE;
    vector_free(&cores);
    return status;
}

static const struct option_spec scale_options[] = {
    {"cores", 0, "N,...", "the core counts; 1,2,4,...,64 by default"},
    {0},
};

static const struct verb scale_verb = {
    .name = "scale",
    .rank = 46,
    .summary = "Predict the time on other numbers of cores",
    .operands = "[TRACE]",
    .description =
        "Simulates a greedy scheduler on the task graph, with the measured cost of scheduling,\n"
        "blocked time, and locks. One thread is enough to record tasks with; parallel loops need\n"
        "two, which may share one core.",
    .examples = "  strandprof scale\n"
                "  strandprof scale --cores 2,8,64 sort.1.strand\n",
    .options = {scale_options, metric_options, per_options},
    .max_operands = 1,
    .run = run,
};
VERB(scale_verb);

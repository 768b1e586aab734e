#include "render/whatif.h"
#include "analyze/scale.h"
#include "cli/messages.h"
#include "cli/option_numbers.h"
#include "cli/study.h"

enum {
    DEFAULT_CORES = 64
};

struct question {
    struct whatif_options options;
    VECTOR(const char *) regions;
    unsigned needs;
};

static bool answer(const struct question *question, const struct workload *workload,
                   struct output *out, struct error *error)
{
    size_t count = question->regions.count;
    struct selection *selections = count ? memory_zeroed(count, sizeof *selections) : NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = selection_find(workload, question->regions.items[i], &selections[i], error);
    if (ok) {
        struct whatif whatif = count ? whatif_given(workload, selections, count, question->options)
                                     : whatif_search(workload, question->options);
        render_whatif(out, workload, &whatif, selections, question->regions.items);
        whatif_free(&whatif);
    }
    for (size_t i = 0; i < count; i++)
        vector_free(&selections[i].strands);
    free(selections);
    return ok;
}

static int run(const struct invocation *invocation)
{
    struct question question = {
        {.factor = WHATIF_DEFAULT_FACTOR, .target = WHATIF_DEFAULT_TARGET, .cores = DEFAULT_CORES},
        .needs = STUDY_EDGES};
    struct output out;
    if (!output_for(invocation, stdout, &out) ||
        !option_real(invocation, "factor", 1, &question.options.factor) ||
        !option_real(invocation, "target", 1, &question.options.target) ||
        !option_count(invocation, "cores", SCALE_MOST_CORES, &question.options.cores))
        return EXIT_USAGE;
    if (option_value(invocation, "region") && option_value(invocation, "target"))
        return usage_error(invocation->verb,
                           "--target is for finding regions, so it takes no --region");
    VECTOR_EACH(given, &invocation->options) {
        if (strcmp(given->spec->name, "region") != 0)
            continue;
        vector_push(&question.regions, given->value);
        question.needs |= selection_needs_slices(given->value) ? STUDY_SLICES : 0;
    }

    struct study study;
    struct error error;
    bool ok = study_read(&study, invocation, invocation->operands[0], question.needs, &error) &&
              answer(&question, &study.workload, &out, &error);
    study_free(&study);
    vector_free(&question.regions);
    return ok ? EXIT_SUCCESS : fail(&error);
}

static const struct option_spec whatif_options[] = {
    {"region", 'r', "WHERE",
     "FILE:LINE, FILE:FIRST-LAST, or a region's or task's name; repeatable"},
    {"factor", 0, "N", "how many ways each region is split; 128 by default"},
    {"target", 0, "N", "the parallelism to find regions for; 128 by default"},
    {"cores", 0, "N", "the cores to predict the speed-up on; 64 by default"},
    {0},
};

static const struct verb whatif_verb = {
    .name = "whatif",
    .rank = 44,
    .summary = "What parallelising a region would give, and which to take first",
    .operands = "[TRACE]",
    .description =
        "Gives the parallelism and speed-up if each region were parallel, alone and with those\n"
        "before it. With no --region it finds them: each time it takes the code with the most of\n"
        "the critical path in total, until the target is met or what is left is too fine.",
    .examples = "  strandprof whatif\n"
                "  strandprof whatif --target 32 --factor 16\n"
                "  strandprof whatif --region sort.c:88-97 --region parse --cores 8\n",
    .options = {whatif_options, metric_options, per_options},
    .max_operands = 1,
    .run = run,
};
VERB(whatif_verb);

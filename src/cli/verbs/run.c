#include "cli/messages.h"
#include "cli/verbs/report.h"
#include "launch/child.h"
#include "launch/launch.h"

#include <signal.h>

static bool print_report(const struct invocation *invocation, const char *path, struct output *out,
                         struct error *error)
{
    if (!answer_report(invocation, path, out, error))
        return false;
    output_blank_line(out);
    output_line(out, STYLE_FAINT, "Saved %s. See every site with: strandprof parallelism", path);
    return true;
}

static int run(const struct invocation *invocation)
{
    struct output out;
    if (!output_for(invocation, stderr, &out))
        return EXIT_USAGE;
    struct launch_options options = {
        .command = invocation->operands,
        .output = option_value(invocation, "output"),
        .force = option_value(invocation, "force"),
        .counters = option_value(invocation, "counter"),
    };
    struct launch_result result;
    struct error error;
    bool ok = launch(&options, &result, &error);
    if (!result.program_ran)
        return fail(&error);

    /* Whatever becomes of the report, the exit status is the program's. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (!ok || (!option_value(invocation, "quiet") &&
                !print_report(invocation, result.recording_path, &out, &error)))
        fail(&error);
    free(result.recording_path);
    return child_imitate_ending(result.wait_status);
}

static const struct option_spec run_options[] = {
    {"output", 'o', "DIR", "where to record; PROGRAM.N.strand by default"},
    {"force", 0, NULL, "replace a recording of that name"},
    {"quiet", 'q', NULL, "record, and print no report"},
    {"counter", 0, "NAME,...", "measure these counters for each strand too"},
    {0},
};

static const struct verb run_verb = {
    .name = "run",
    .rank = 10,
    .summary = "Record a program, and print the report",
    .operands = "PROGRAM [ARG...]",
    .description = "Runs the program as it is, and then prints the report on standard error. The "
                   "program keeps\n"
                   "its input, output and exit status. Options go before PROGRAM.",
    .examples = "  strandprof run ./sort 20000000\n"
                "  OMP_NUM_THREADS=8 strandprof run -q -o eight.strand ./sort\n",
    .options = {run_options, metric_options},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .operands_end_options = true,
    .run = run,
};
VERB(run_verb);

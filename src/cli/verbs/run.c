#include "cli/messages.h"
#include "cli/run/request.h"
#include "launch/child.h"

static run_mode *mode_of(const struct request *request)
{
    if (request->threads.count > 1)
        return run_sweep;
    if (request->launch.online)
        return request->factor ? run_online_whatif : run_online;
    return run_recorded;
}

static int run(const struct invocation *invocation)
{
    struct request request;
    struct error error;
    int status = EXIT_USAGE;
    if (request_parse(&request, invocation))
        status = mode_of(&request)(&request, &error) ? EXIT_SUCCESS : fail(&error);
    request_free(&request);
    return request.runs_made && !request.could_not_start ? child_imitate_ending(request.wait_status)
                                                         : status;
}

static const struct option_spec run_options[] = {
    {"output", 'o', "DIR", "where to record; PROGRAM.N.strand by default"},
    {"force", 0, NULL, "replace a recording of that name"},
    {"quiet", 'q', NULL, "record, and print no report"},
    {"delay", 0, "TIME", "start recording after this time, such as 30s"},
    {"stopped", 0, NULL, "record nothing until `strandprof start` or sp_start()"},
    {"duration", 0, "TIME", "stop recording after this time, and let the program go on"},
    {"keep-last", 0, "SIZE", "keep only the latest events, such as 16M of them"},
    {"max-size", 0, "SIZE", "stop recording at this size (10G, or half the free space)"},
    {"threads", 0, "N,...", "use N threads; with several, compare a run on each"},
    {"runs", 0, "N", "run N times, and take each strand's least time"},
    {"stacks", 0, NULL, "record where each task was created, submitted and executed"},
    {"counter", 0, "NAME,...", "measure these counters for each strand too"},
    {"metric", 0, "COUNTER", "measure this counter, and report it in place of time"},
    {"online", 0, NULL, "print the parallelism profile, and keep no recording"},
    {"target", 0, "PARALLELISM", "with --online: run again until regions reach it (128)"},
    {"factor", 0, "N", "with --online: how far each is parallelised (128)"},
    {"taskprof", 0, "DIR", "with --online: also write TaskProf's files there"},
    {"per", 0, "NAME", "report on each region, task or frame of that name"},
    {"format", 0, "FORMAT", "of the report: text (the default), csv or json"},
    {0},
};

static const struct verb run_verb = {
    .name = "run",
    .rank = 10,
    .summary = "Record a program, and print the report",
    .operands = "PROGRAM [ARG...]",
    .description =
        "Runs the program as it is, and then prints the report on standard error. The program "
        "keeps\n"
        "its input, output and exit status. Options go before PROGRAM. With --threads, the count\n"
        "takes the place of {threads} in an argument.",
    .examples = "  strandprof run ./sort 20000000\n"
                "  strandprof run -q --threads 8 -o eight.strand ./sort\n"
                "  strandprof run --threads 1,2,4 pigz -k -f -p {threads} big.tar\n"
                "  strandprof run --delay 30s --duration 1m ./server\n"
                "  strandprof run --online ./simulate\n",
    .options = {run_options, window_options},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .operands_end_options = true,
    .run = run,
};
VERB(run_verb);

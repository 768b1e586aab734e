#include "cli/run/request.h"

#include "analyze/whatif.h"
#include "cli/messages.h"
#include "launch/timekeeper.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_RUNS = 1000,
    MOST_THREADS = 8192,
};

static bool counts_rise(const count_vector *counts)
{
    for (size_t i = 1; i < counts->count; i++)
        if (counts->items[i] <= counts->items[i - 1])
            return false;
    return true;
}

static const char *conflict_in(const struct request *request)
{
    bool is_online = request->launch.online;
    bool is_sweep = request->threads.count > 1;
    if (!counts_rise(&request->threads))
        return "--threads takes rising numbers, such as 1,2,4";
    if (request->launch.rank.ranks && (is_online || is_sweep || request->runs > 1))
        return "the ranks of a job share one recording of one run, which does not go with "
               "--online, --runs or a list of --threads";
    if (is_online && (request->launch.output || request->quiet || request->runs > 1))
        return "--online keeps no recording, so it does not go with -o, -q or --runs";
    if (request->factor && !is_online)
        return "--factor and --target need --online; for a recording, use: strandprof whatif";
    if (request->taskprof_directory && !is_online)
        return "--taskprof needs --online; for a recording, use: strandprof export --to taskprof";
    if (option_value(request->invocation, "per") && (is_online || is_sweep))
        return "--per needs one recording, so it does not go with --online or a list of --threads";
    if (is_sweep && (request->factor || request->runs > 1))
        return "a list of --threads does not go with --runs, --factor or --target";
    if (request->runs > 1 && request->metric)
        return "--runs merges times, so it does not go with --metric";
    const struct control_settings *limits = &request->launch.limits;
    bool has_window =
        option_value(request->invocation, "from") || option_value(request->invocation, "to");
    if ((is_online || is_sweep || request->runs > 1) && (!records_whole_run(limits) || has_window))
        return "--online, --runs and a list of --threads need the whole run, and not a part of it";
    if (is_online && limits->max_bytes)
        return "--online keeps no recording, so it does not go with --max-size";
    if (limits->max_bytes && limits->keep_bytes > limits->max_bytes / 2)
        return "--keep-last can be at most half of --max-size";
    if (option_value(request->invocation, "stopped") && option_value(request->invocation, "delay"))
        return "--stopped waits for `strandprof start`, so it does not go with --delay";
    if (option_value(request->invocation, "duration") && !limits->duration_ns)
        return "--duration has to be more than 0";
    return NULL;
}

static bool read_limits(const struct invocation *invocation, struct control_settings *limits)
{
    int64_t delay_ns = 0;
    int64_t duration_ns = 0;
    const struct verb *verb = invocation->verb;
    bool ok = option_time(verb, "delay", option_value(invocation, "delay"), &delay_ns) &&
              option_time(verb, "duration", option_value(invocation, "duration"), &duration_ns) &&
              option_size(invocation, "keep-last", &limits->keep_bytes) &&
              option_size(invocation, "max-size", &limits->max_bytes);
    limits->delay_ns = option_value(invocation, "stopped") ? NEVER_NS : (uint64_t)delay_ns;
    limits->duration_ns = (uint64_t)duration_ns;
    limits->is_online = option_value(invocation, "online") != NULL;
    return ok;
}

bool request_parse(struct request *request, const struct invocation *invocation)
{
    const char *metric = option_value(invocation, "metric");
    *request = (struct request){
        .invocation = invocation,
        .launch = {.command = invocation->operands,
                   .output = option_value(invocation, "output"),
                   .force = option_value(invocation, "force"),
                   .stacks = option_value(invocation, "stacks"),
                   .rank = rank_from_environment(),
                   .online = option_value(invocation, "online")},
        .metric = metric,
        .taskprof_directory = option_value(invocation, "taskprof"),
        .quiet = option_value(invocation, "quiet"),
        .runs = 1,
        .input_offset = lseek(STDIN_FILENO, 0, SEEK_CUR),
    };
    VECTOR_EACH(option, &invocation->options) {
        if (strcmp(option->spec->name, "counter") != 0 && option->value != metric)
            continue;
        char *earlier = request->counters;
        request->launch.counters = request->counters =
            memory_printf("%s%s%s", earlier ? earlier : "", earlier ? "," : "", option->value);
        free(earlier);
    }
    if (option_value(invocation, "factor") || option_value(invocation, "target")) {
        request->factor = WHATIF_DEFAULT_FACTOR;
        request->target = WHATIF_DEFAULT_TARGET;
    }
    if (!output_for(invocation, stderr, &request->out) ||
        !read_limits(invocation, &request->launch.limits) ||
        !option_count(invocation, "runs", MOST_RUNS, &request->runs) ||
        !option_counts(invocation, "threads", MOST_THREADS, &request->threads) ||
        !option_real(invocation, "factor", 1, &request->factor) ||
        !option_real(invocation, "target", 1, &request->target))
        return false;
    request->launch.threads = request->threads.count ? request->threads.items[0] : 0;
    const char *conflict = conflict_in(request);
    if (conflict)
        usage_error(invocation->verb, "%s", conflict);
    return !conflict;
}

void request_free(struct request *request)
{
    vector_free(&request->threads);
    free(request->counters);
}

static bool may_start(const struct request *request, struct error *error)
{
    if (!request->runs_made)
        return true;
    if (WIFSIGNALED(request->wait_status))
        return error_set(error, "run %u was ended by a signal, so no more were made",
                         request->runs_made);
    /* A file on standard input is there for each run. */
    lseek(STDIN_FILENO, request->input_offset, SEEK_SET);
    return true;
}

static bool count_run(struct request *request, const struct launch_result *result, bool ok,
                      struct error *error)
{
    request->could_not_start = !result->program_ran && !WIFSIGNALED(request->wait_status);
    if (!result->program_ran)
        return false;
    bool ends_alike = !request->runs_made++ || result->wait_status == request->wait_status;
    request->wait_status = result->wait_status;
    return ok && (ends_alike || error_set(error,
                                          "run %u ended otherwise than the one before, so "
                                          "they cannot be compared",
                                          request->runs_made));
}

char *request_record(struct request *request, struct error *error)
{
    struct launch_result result = {0};
    bool ok = may_start(request, error) && launch(&request->launch, &result, error);
    request->quiet |= !result.is_last;
    if (count_run(request, &result, ok, error))
        return result.recording_path;
    free(result.recording_path);
    return NULL;
}

bool request_load(struct request *request, struct trace *trace, struct graph_sink *graph,
                  struct error *error)
{
    struct launch_result result = {0};
    struct load_options options = {.graph = graph, .metric = request->metric};
    bool ok = may_start(request, error) &&
              launch_and_load(&request->launch, trace, &options, &result, error);
    return count_run(request, &result, ok, error);
}

bool request_save_taskprof(const struct request *request, struct taskprof_findings findings,
                           struct error *error)
{
    return !request->taskprof_directory ||
           taskprof_save(request->taskprof_directory, &findings, error);
}

void request_prepare_to_print(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

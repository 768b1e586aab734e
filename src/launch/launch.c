#include "launch/launch.h"

#include "format/counter.h"
#include "format/layout.h"
#include "launch/child.h"
#include "launch/counters.h"
#include "launch/destination.h"
#include "launch/environment.h"
#include "launch/processors.h"
#include "launch/program.h"
#include "launch/thread_count.h"
#include "launch/timekeeper.h"
#include "load/recording/control_page.h"
#include "load/recording/live.h"
#include "load/recording/recording.h"
#include "load/recording/run_facts.h"
#include "load/recording/snapshot.h"

#include <dirent.h>
#include <signal.h>
#include <sys/wait.h>

static bool is_empty(const char *path)
{
    DIR *directory = opendir(path);
    int entries = 0;
    while (directory && entries <= 2 && readdir(directory))
        entries++;
    if (directory)
        closedir(directory);
    return entries <= 2;
}

/* One run, between finding its program and knowing how it ended. */
struct run {
    const struct launch_options *options;
    char *program;
    char *counters; /* as the recorder takes them, or NULL */
    struct destination destination;
    struct launch_result *result;
    struct machine machine;
    struct use_sampler sampler;
};

static bool write_facts(const struct run *run, bool has_recorded, struct error *error)
{
    int64_t now_ns = (int64_t)monotonic_now_ns();
    int wait_status = run->result->wait_status;
    char *obstacle = program_obstacle(run->program);
    struct run_facts facts = {
        .program = basename(run->program),
        .fatal_signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0,
        .end_monotonic_ns = now_ns,
        .caveat = obstacle,
        .rank = run->options->rank.ranks ? run->options->rank.rank : NO_ID,
        .machine = run->machine,
        .use = &run->sampler.measurements,
    };
    /* On a full disk this fails, and the recording still reads without it. */
    if (has_recorded)
        run_facts_write(run->destination.live_path, &facts, &(struct error){0});
    else
        error_set(error, "nothing was recorded: %s",
                  obstacle ? obstacle : "the program ended before the recorder could start");
    free(obstacle);
    return has_recorded;
}

/* Comes before any earlier recording is replaced. */
static bool prepare(struct run *run, struct error *error)
{
    const struct launch_options *options = run->options;
    run->program = program_find(options->command[0], error);
    if (run->program && options->counters)
        run->counters = counters_prepare(options->counters, error);
    return run->program && (!options->counters || run->counters);
}

static void free_run(struct run *run)
{
    destination_free(&run->destination);
    use_sampler_free(&run->sampler);
    free(run->counters);
    free(run->program);
}

static void tell_rank(struct environment *environment, const struct launched_rank *rank)
{
    char *text = memory_printf("%u %u", rank->rank, rank->ranks);
    environment_set(environment, ENV_RANK, text);
    free(text);
}

static bool run_program(struct run *run, const struct child_chore *chore, struct error *error)
{
    const struct launch_options *options = run->options;
    struct environment environment;
    bool ok = environment_for_recording(&environment, run->destination.live_path, error);
    if (ok) {
        if (run->counters) {
            environment_set(&environment, ENV_COUNTERS, run->counters);
            environment_set(&environment, ENV_BYTECODES, counters_of_bytecodes(options->counters));
        }
        if (options->stacks)
            environment_set(&environment, ENV_STACKS, "1");
        struct timekeeper keeper = {run->destination.live_path, options->limits,
                                    .sampler = &run->sampler};
        timekeeper_ask(&keeper, &environment);
        if (options->rank.ranks)
            tell_rank(&environment, &options->rank);
        else if (!options->online && records_whole_run(&options->limits))
            environment_ask_taskflow(&environment, run->destination.live_path);
        struct cpu_mask cpus = processors_allowed();
        char **command = thread_count_ask(options->threads, options->command, &environment, &cpus);
        run->machine = processors_describe("", &cpus);
        struct child child = {run->program, command, environment.entries.items,
                              options->threads ? &cpus : NULL, &run->sampler};
        struct child_chore timekeeping = {timekeeper_look, &keeper};
        ok = child_run(&child, chore ? chore : &timekeeping, &run->result->wait_status, error);
        timekeeper_finish(&keeper);
        thread_count_free(command);
    }
    environment_free(&environment);
    return run->result->program_ran = ok;
}

static bool keep_recording(const struct run *run, struct error *error)
{
    const struct destination *destination = &run->destination;
    if (!run->result->program_ran || !write_facts(run, !is_empty(destination->live_path), error)) {
        destination_remove(destination);
        return false;
    }
    recording_save_symbols(destination->live_path, &(struct error){0});
    /* If this fails, the ring reads as it is. */
    if (run->options->limits.keep_bytes)
        snapshot_settle(destination->live_path, &(struct error){0});
    if (!destination_collect(destination, error))
        return false;
    run->result->recording_path = memory_copy_text(destination->path);
    return true;
}

/* The last rank to finish does what is needed only once. */
static bool keep_rank(const struct run *run, struct error *error)
{
    const struct destination *destination = &run->destination;
    const struct launched_rank *rank = &run->options->rank;
    struct launch_result *result = run->result;
    /* A job's other ranks get SIGTERM when one fails. */
    bool has_failed = WIFSIGNALED(result->wait_status) && WTERMSIG(result->wait_status) != SIGTERM;
    if (result->program_ran && (rank->rank == 0 || has_failed))
        write_facts(run, true, error);
    if (run->options->limits.keep_bytes)
        snapshot_settle(destination->live_path, &(struct error){0});
    bool ok = destination_collect(destination, error) && result->program_ran;
    result->is_last = job_directory_leave(destination->path, rank, destination->run);
    if (result->is_last)
        recording_save_symbols(destination->path, &(struct error){0});
    if (ok)
        result->recording_path = memory_copy_text(destination->path);
    return ok;
}

bool launch(const struct launch_options *options, struct launch_result *result, struct error *error)
{
    *result = (struct launch_result){.is_last = true};
    struct run run = {options, .result = result};
    bool ok =
        prepare(&run, error) && destination_create(&run.destination, options->output, run.program,
                                                   options->force, &options->rank, error);
    if (ok) {
        run_program(&run, NULL, error);
        /* Under a file-size limit, our own writes must fail rather than kill us. */
        sighandler_t old_action = signal(SIGXFSZ, SIG_IGN);
        ok = options->rank.ranks ? keep_rank(&run, error) : keep_recording(&run, error);
        signal(SIGXFSZ, old_action);
    }
    free_run(&run);
    return ok;
}

static bool consume(void *live)
{
    return live_consume(live);
}

bool launch_and_load(const struct launch_options *options, struct trace *trace,
                     const struct load_options *load_options, struct launch_result *result,
                     struct error *error)
{
    *result = (struct launch_result){0};
    struct run run = {options, .result = result};
    bool ok = prepare(&run, error) && destination_create_temporary(&run.destination, error);
    if (ok) {
        const char *path = run.destination.live_path;
        struct live *live = options->online ? live_start(trace, path, load_options) : NULL;
        struct child_chore chore = {consume, live};
        ok = run_program(&run, live ? &chore : NULL, error);
        sighandler_t old_action = signal(SIGXFSZ, SIG_IGN);
        ok = ok && write_facts(&run, trace->processes.count || !is_empty(path), error);
        if (live)
            ok &= live_finish(live, ok ? error : &(struct error){0});
        else
            ok = ok && recording_load(trace, path, load_options, error);
        signal(SIGXFSZ, old_action);
        destination_remove(&run.destination);
    }
    free_run(&run);
    return ok;
}

#include "launch/launch.h"

#include "format/layout.h"
#include "launch/child.h"
#include "launch/counters.h"
#include "launch/destination.h"
#include "launch/environment.h"
#include "launch/processors.h"
#include "launch/program.h"
#include "load/recording/recording.h"
#include "load/recording/run_facts.h"

#include <dirent.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>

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

static bool finish_recording(const struct destination *destination, const char *program,
                             int wait_status, struct error *error)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    char *obstacle = program_obstacle(program);
    struct cpu_mask allowed = processors_allowed();
    struct run_facts facts = {
        .program = basename(program),
        .fatal_signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0,
        .end_monotonic_ns = now.tv_sec * INT64_C(1000000000) + now.tv_nsec,
        .caveat = obstacle,
        .machine = processors_describe("", &allowed),
    };

    bool ok;
    if (is_empty(destination->live_path)) {
        destination_remove(destination);
        ok = error_set(error, "nothing was recorded: %s",
                       obstacle ? obstacle : "the program ended before the recorder could start");
    } else {
        /* Under a file-size limit, our own writes must fail rather than kill us. */
        sighandler_t old_action = signal(SIGXFSZ, SIG_IGN);
        /* On a full disk these fail, and the recording still reads without them. */
        run_facts_write(destination->live_path, &facts, &(struct error){0});
        recording_save_symbols(destination->live_path, &(struct error){0});
        ok = destination_collect(destination, error);
        signal(SIGXFSZ, old_action);
    }
    free(obstacle);
    return ok;
}

static bool ask_for_counters(struct environment *environment, const char *names,
                             struct error *error)
{
    char *counters = counters_prepare(names, error);
    if (!counters)
        return false;
    environment_set(environment, ENV_COUNTERS, counters);
    free(counters);
    return true;
}

static bool run_into(const struct destination *destination, const char *program,
                     const struct launch_options *options, struct launch_result *result,
                     struct error *error)
{
    struct environment environment;
    result->program_ran =
        environment_for_recording(&environment, destination->live_path, error) &&
        (!options->counters || ask_for_counters(&environment, options->counters, error)) &&
        child_run(program, options->command, environment.entries.items, &result->wait_status,
                  error);
    environment_free(&environment);
    if (!result->program_ran) {
        destination_remove(destination);
        return false;
    }
    return finish_recording(destination, program, result->wait_status, error);
}

bool launch(const struct launch_options *options, struct launch_result *result, struct error *error)
{
    *result = (struct launch_result){0};
    char *program = program_find(options->command[0], error);
    if (!program)
        return false;
    struct destination destination;
    bool ok = destination_create(&destination, options->output, program, options->force, error) &&
              run_into(&destination, program, options, result, error);
    if (ok)
        result->recording_path = memory_copy_text(destination.path);
    destination_free(&destination);
    free(program);
    return ok;
}

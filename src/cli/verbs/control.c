/* start, stop and snapshot: the verbs for a program that is running. */
#include "cli/messages.h"
#include "cli/verb.h"
#include "launch/destination.h"
#include "launch/remote.h"
#include "load/recording/snapshot.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

typedef bool remote_action(const struct invocation *invocation, const struct remote *remote,
                           struct error *error);

static int act_on_process(const struct invocation *invocation, remote_action *action)
{
    const char *text = invocation->operands[0];
    long pid = text[strspn(text, "0123456789")] ? 0 : strtol(text, NULL, 10);
    if (pid < 1 || pid > INT_MAX)
        return usage_error(invocation->verb, "'%s' is not the id of a process", text);
    struct remote remote = {0};
    struct error error;
    bool ok =
        remote_open_process(&remote, (pid_t)pid, &error) && action(invocation, &remote, &error);
    remote_close(&remote);
    return ok ? EXIT_SUCCESS : fail(&error);
}

static bool start(const struct invocation *invocation, const struct remote *remote,
                  struct error *error)
{
    (void)invocation;
    bool changed;
    if (!remote_start(remote, &changed, error))
        return false;
    say("%s into %s", changed ? "recording" : "already recording", remote->directory);
    return true;
}

static bool stop(const struct invocation *invocation, const struct remote *remote,
                 struct error *error)
{
    (void)invocation, (void)error;
    say("%s recording into %s", remote_stop(remote) ? "stopped" : "had already stopped",
        remote->directory);
    return true;
}

static bool snapshot(const struct invocation *invocation, const struct remote *remote,
                     struct error *error)
{
    const char *wanted = option_value(invocation, "output");
    char *existing = wanted ? realpath(wanted, NULL) : NULL;
    bool is_itself = existing && strcmp(existing, remote->directory) == 0;
    free(existing);
    if (is_itself)
        return error_set(error, "%s is the recording itself; choose another name", wanted);

    struct destination destination;
    bool ok =
        destination_create(&destination, wanted, "snapshot", option_value(invocation, "force"),
                           &(struct launched_rank){0}, error);
    if (ok && !snapshot_write(remote->directory, destination.live_path, error)) {
        destination_remove(&destination);
        ok = false;
    }
    ok = ok && destination_collect(&destination, error);
    if (ok)
        puts(destination.path);
    destination_free(&destination);
    return ok;
}

static int run_start(const struct invocation *invocation)
{
    return act_on_process(invocation, start);
}

static int run_stop(const struct invocation *invocation)
{
    return act_on_process(invocation, stop);
}

static int run_snapshot(const struct invocation *invocation)
{
    return act_on_process(invocation, snapshot);
}

#define WHICH_PROCESS                                                                              \
    "PID is any process of yours that is being recorded, or the `strandprof run` that started it."

static const struct verb start_verb = {
    .name = "start",
    .rank = 150,
    .summary = "Start recording a running program",
    .operands = "PID",
    .description = WHICH_PROCESS "\nAll processes of its recording start, for as long as `run "
                                 "--duration` said.",
    .examples = "  strandprof run --stopped ./server &\n"
                "  strandprof start $!\n",
    .min_operands = 1,
    .max_operands = 1,
    .run = run_start,
};
VERB(start_verb);

static const struct verb stop_verb = {
    .name = "stop",
    .rank = 151,
    .summary = "Stop recording a program, and let it run on",
    .operands = "PID",
    .description = WHICH_PROCESS "\nThe recording can be read at once, and started again.",
    .examples = "  strandprof stop $(pidof server) && strandprof report\n",
    .min_operands = 1,
    .max_operands = 1,
    .run = run_stop,
};
VERB(stop_verb);

static const struct option_spec snapshot_options[] = {
    {"output", 'o', "DIR", "where to save it; snapshot.N.strand by default"},
    {"force", 0, NULL, "replace a recording of that name"},
    {0},
};

static const struct verb snapshot_verb = {
    .name = "snapshot",
    .rank = 152,
    .summary = "Save what has been recorded of a running program",
    .operands = "PID",
    .description =
        WHICH_PROCESS "\nPrints the name of the copy. The program and its recording go on.",
    .examples = "  strandprof run --keep-last 16M ./game &\n"
                "  strandprof report $(strandprof snapshot $!)\n",
    .options = {snapshot_options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_snapshot,
};
VERB(snapshot_verb);

#include "cli/sharing.h"

#include "base/numbers.h"
#include "cli/messages.h"
#include "cli/reading.h"
#include "format/layout.h"
#include "launch/rank.h"
#include "load/recording/shared.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static struct launched_rank rank;
static struct share share;
static bool is_on;

static void leave(void)
{
    if (is_on)
        share.peers.leave();
    is_on = false;
    share_free(&share);
}

static void leave_to_first(void)
{
    leave();
    if (rank.rank)
        exit(EXIT_SUCCESS);
}

static bool cuts_trace(const struct invocation *invocation)
{
    static const char *const names[] = {"from", "to", "part", "base"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (option_value(invocation, names[i]))
            return true;
    return !reads_traces_as_they_are();
}

void sharing_begin(const struct invocation *invocation, bool needs_whole_trace)
{
    struct launched_rank launched = rank_from_environment();
    if (!launched.ranks || !rank_is_this_process(&launched))
        return;
    rank = launched;
    bool can_share = !needs_whole_trace && !cuts_trace(invocation);
    is_on = can_share && rank_join_peers(&rank, &share.peers);
    if (is_on) {
        atexit(leave);
        return;
    }
    leave_to_first();
    say("rank 0 answers alone: %s", can_share
                                        ? "found no MPI library that goes with this launcher"
                                        : "this question needs the whole recording in one place");
}

bool sharing_is_on(void)
{
    return is_on;
}

static void fall_silent(void)
{
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

bool sharing_read(struct trace *trace, const char *path, struct error *error)
{
    trace_init(trace);
    char *found = find_trace(path, error);
    struct stat status;
    bool is_file = found && stat(found, &status) == 0 && !S_ISDIR(status.st_mode);
    /* A rank that finds nothing must still take part, and so tell the others. */
    bool ok = !is_file &&
              recording_load_share(trace, found ? found : "*" RECORDING_SUFFIX, &share, error);
    free(found);
    if (is_file || (ok && (!trace->job.ranks || share.is_unfit))) {
        leave_to_first();
        trace_free(trace);
        return read_trace(trace, path, (struct load_options){.keep_slices = true}, error);
    }
    if (!ok)
        leave_to_first();
    if (rank.rank)
        fall_silent();
    return ok;
}

bool sharing_answers(void)
{
    return !rank.rank;
}

#include "serve/subprocess.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READ_BYTES = 1 << 16
};

int start_program(pid_t *child, const char *program, const char *const *words, int output,
                  int messages, bool is_detached)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGMASK | (is_detached ? POSIX_SPAWN_SETSID : 0));
    int failure =
        posix_spawnp(child, program, &actions, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* Returns false if the output is no longer wanted, or is too long. */
static bool collect(char_vector *output, int pipe_end, int socket)
{
    while (output->count <= MOST_OUTPUT_BYTES) {
        struct pollfd watched[] = {{pipe_end, POLLIN, 0}, {socket, POLLRDHUP, 0}};
        if (poll(watched, 2, -1) < 0 && errno == EINTR)
            continue;
        if (!watched[0].revents)
            return false;
        vector_reserve(output, output->count + READ_BYTES);
        ssize_t count = read(pipe_end, output->items + output->count, READ_BYTES);
        if (count <= 0)
            return count == 0;
        output->count += (size_t)count;
    }
    return false;
}

static void take_last_line(struct outcome_of_run *outcome, int messages)
{
    FILE *file = memory_checked(fdopen(dup(messages), "r"));
    rewind(file);
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, file) > 0;)
        snprintf(outcome->last_message, sizeof outcome->last_message, "%.*s",
                 (int)strcspn(line, "\n"), line);
    free(line);
    fclose(file);
}

static void follow(struct outcome_of_run *outcome, pid_t child, int pipe_end, int messages,
                   int socket)
{
    if (!collect(&outcome->output, pipe_end, socket))
        kill(child, SIGKILL);
    int status = 0;
    bool is_reaped = waitpid(child, &status, 0) == child;
    if (is_reaped && WIFEXITED(status)) {
        outcome->exit_status = WEXITSTATUS(status);
        take_last_line(outcome, messages);
    } else {
        snprintf(outcome->last_message, sizeof outcome->last_message, "%s",
                 is_reaped ? strsignal(WTERMSIG(status)) : strerror(errno));
    }
}

struct outcome_of_run run_own_program(const char *const *words, int socket)
{
    struct outcome_of_run outcome = {.exit_status = -1};
    int ends[2] = {-1, -1};
    int messages = memfd_create("messages", MFD_CLOEXEC);
    pid_t child = 0;
    int failure = messages >= 0 && pipe2(ends, O_CLOEXEC) == 0
                      ? start_program(&child, "/proc/self/exe", words, ends[1], messages, false)
                      : errno;
    close(ends[1]);
    if (child > 0 && !failure)
        follow(&outcome, child, ends[0], messages, socket);
    else
        snprintf(outcome.last_message, sizeof outcome.last_message, "%s", strerror(failure));
    close(ends[0]);
    close(messages);
    return outcome;
}

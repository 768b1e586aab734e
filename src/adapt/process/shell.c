/* system and popen, which start and reap their shell inside libc, out of our sight. */
#include "adapt/libc/next.h"
#include "adapt/process/lineage.h"
#include "base/numbers.h"

#include <errno.h>
#include <paths.h>

/* What glibc's popen returns. */
struct process_stream {
    FILE file; // NOLINT(misc-non-copyable-objects)
    const void *methods;
    pid_t child;
};

INTERPOSE(FILE *, popen, (const char *command, const char *modes))
{
    struct paused_call call;
    paused_call_begin(&call, recorded_thread(), CALLER, &spawn_site, PAUSE_RUNTIME);
    FILE *stream = LIBC(popen)(command, modes);
    if (stream)
        lineage_spawned(((struct process_stream *)stream)->child);
    paused_call_end(&call);
    return stream;
}

INTERPOSE(int, pclose, (FILE * stream))
{
    pid_t child = ((struct process_stream *)stream)->child;
    struct paused_call call;
    paused_call_begin(&call, recorded_thread(), CALLER, &child_wait_site, PAUSE_WAIT);
    int status = LIBC(pclose)(stream);
    if (status != -1)
        lineage_reaped(child, WIFEXITED(status), false);
    paused_call_end(&call);
    return status;
}

/* libc's system never tells its child's pid, so this one follows POSIX's rules itself: while any
 * command runs, the process ignores the keyboard's signals, and each caller holds SIGCHLD back. */

static const int keyboard_signals[] = {SIGINT, SIGQUIT};
static struct sigaction keyboard_actions[COUNT_OF(keyboard_signals)];
static unsigned running_commands;
static pthread_mutex_t keyboard_lock = PTHREAD_MUTEX_INITIALIZER;

struct command {
    pid_t shell; /* 0 unless it is still to be reaped */
    sigset_t caller_mask, default_signals;
};

static void set_signals_aside(struct command *command)
{
    sigemptyset(&command->default_signals);
    LIBC(pthread_mutex_lock)(&keyboard_lock);
    for (size_t i = 0; i < COUNT_OF(keyboard_signals); i++) {
        if (!running_commands)
            sigaction(keyboard_signals[i], &(struct sigaction){.sa_handler = SIG_IGN},
                      &keyboard_actions[i]);
        if (keyboard_actions[i].sa_handler != SIG_IGN)
            sigaddset(&command->default_signals, keyboard_signals[i]);
    }
    running_commands++;
    LIBC(pthread_mutex_unlock)(&keyboard_lock);

    sigset_t child_signal;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &child_signal, &command->caller_mask);
}

/* Also runs if the thread is cancelled, and then ends the shell. */
static void finish_command(void *argument)
{
    struct command *command = argument;
    if (command->shell) {
        kill(command->shell, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(command->shell, NULL, 0));
    }
    LIBC(pthread_mutex_lock)(&keyboard_lock);
    if (--running_commands == 0)
        for (size_t i = 0; i < COUNT_OF(keyboard_signals); i++)
            sigaction(keyboard_signals[i], &keyboard_actions[i], NULL);
    LIBC(pthread_mutex_unlock)(&keyboard_lock);
    pthread_sigmask(SIG_SETMASK, &command->caller_mask, NULL);
}

static int run_command(struct command *command, const char *line)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &command->caller_mask);
    posix_spawnattr_setsigdefault(&attributes, &command->default_signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    int failure = posix_spawn(&command->shell, _PATH_BSHELL, NULL, &attributes,
                              (char *[]){"sh", "-c", "--", (char *)line, NULL}, environ);
    posix_spawnattr_destroy(&attributes);

    int status = W_EXITCODE(127, 0);
    if (failure)
        errno = failure;
    else if (TEMP_FAILURE_RETRY(waitpid(command->shell, &status, 0)) < 0)
        status = -1;
    command->shell = 0;
    return status;
}

INTERPOSE(int, system, (const char *command))
{
    if (!command || !recorded_thread())
        return LIBC(system)(command); // NOLINT(cert-env33-c)
    struct paused_call call;
    paused_call_begin(&call, recorded_thread(), CALLER, &child_wait_site, PAUSE_WAIT);
    struct command running = {0};
    set_signals_aside(&running);
    struct _pthread_cleanup_buffer cleanup;
    _pthread_cleanup_push(&cleanup, finish_command, &running);
    int status = run_command(&running, command);
    _pthread_cleanup_pop(&cleanup, true);
    paused_call_end(&call);
    return status;
}

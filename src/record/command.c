#include "record/command.h"

#include "format/layout.h"
#include "record/module.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* A child that execs always ends with SIGCHLD. So the program's own child is a go-between, which
 * shares its memory, never execs, and ends with no signal. Both children make raw system calls,
 * because other libraries may have replaced libc's wrappers with ones that keep state. */
struct errand {
    struct module library;
    char path[PATH_MAX + sizeof COMMAND_FROM_LIBDIR];
    const char *words[COMMAND_MAX_WORDS + 2];
    _Alignas(16) char stacks[2][64 << 10];
    const char *environment[];
};

/* glibc's other name for clone(), which ThreadSanitizer does not take for a fork. */
extern int plain_clone(int (*start)(void *), void *stack, int flags, void *argument,
                       ...) __asm__("__clone");

static int become_command(void *argument)
{
    struct errand *errand = argument;
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &(uint64_t){0}, NULL, sizeof(uint64_t));
    syscall(SYS_dup3, STDERR_FILENO, STDOUT_FILENO, 0);
    syscall(SYS_execve, errand->path, errand->words, errand->environment);
    return EXIT_FAILURE;
}

static bool succeeds(pid_t child)
{
    int status = 0;
    long ended = -1;
    /* errno is shared with the go-between, so only ECHILD is believed. */
    while (child > 0 && (ended = syscall(SYS_wait4, child, &status, __WALL, NULL)) < 0 &&
           errno != ECHILD)
        continue;
    return ended > 0 && status == 0;
}

static int go_between(void *argument)
{
    struct errand *errand = argument;
    static const struct sigaction default_action; /* all zero in the kernel's layout too */
    /* The program's handlers must not run here, on the program's memory. */
    for (int number = 1; number < NSIG; number++)
        syscall(SYS_rt_sigaction, number, &default_action, NULL, sizeof(uint64_t));
    syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, 0);
    return !succeeds(plain_clone(become_command, errand->stacks[1] + sizeof errand->stacks[1],
                                 CLONE_VM | CLONE_VFORK | SIGCHLD, errand));
}

static bool find_command(struct errand *errand)
{
    if (!spr_module_find(&errand->library, (uintptr_t)command_run))
        return false;
    *strrchr(errand->library.path, '/') = '\0';
    snprintf(errand->path, sizeof errand->path, "%s/" COMMAND_FROM_LIBDIR, errand->library.path);
    return access(errand->path, X_OK) == 0;
}

static bool would_record_command(const char *entry)
{
    return strncmp(entry, ENV_RECORDING "=", sizeof ENV_RECORDING) == 0 ||
           strncmp(entry, "LD_PRELOAD=", sizeof "LD_PRELOAD") == 0;
}

static bool run(struct errand *errand)
{
    fflush(stdout);
    fflush(stderr);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t child =
        plain_clone(go_between, errand->stacks[0] + sizeof errand->stacks[0], CLONE_VM, errand);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return succeeds(child);
}

bool command_run(const char *const *words)
{
    /* The command trusts its environment, which a set-user-ID program must not. */
    if (getauxval(AT_SECURE))
        return false;
    size_t count = 0;
    while (environ && environ[count])
        count++;
    struct errand *errand = calloc(1, sizeof *errand + (count + 1) * sizeof *errand->environment);
    if (!errand)
        return false;
    for (size_t i = 0, kept = 0; i < count; i++)
        if (!would_record_command(environ[i]))
            errand->environment[kept++] = environ[i];
    errand->words[0] = errand->path;
    for (size_t i = 0; words[i]; i++)
        errand->words[i + 1] = words[i];

    bool found = find_command(errand);
    if (!found)
        dprintf(STDERR_FILENO, "strandprof: no report: cannot run %s: %m\n", errand->path);
    bool ok = found && run(errand);
    free(errand);
    return ok;
}

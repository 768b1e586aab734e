/* Waiting for child processes. */
#include "adapt/libc/next.h"
#include "adapt/process/lineage.h"

#include <sys/resource.h>

static void begin_wait(struct paused_call *call, const void *caller)
{
    paused_call_begin(call, recorded_thread(), caller, &child_wait_site, PAUSE_WAIT);
}

static pid_t reap(const void *caller, pid_t wanted, int *status, int options, struct rusage *usage)
{
    int unwanted;
    status = status ? status : &unwanted;
    struct paused_call call;
    begin_wait(&call, caller);
    pid_t child = LIBC(wait4)(wanted, status, options, usage);
    if (child > 0 && (WIFEXITED(*status) || WIFSIGNALED(*status)))
        lineage_reaped(child, WIFEXITED(*status), wanted <= 0 || options & WNOHANG);
    paused_call_end(&call);
    return child;
}

INTERPOSE(pid_t, wait, (int *stat_loc))
{
    return reap(CALLER, -1, stat_loc, 0, NULL);
}

INTERPOSE(pid_t, waitpid, (pid_t pid, int *stat_loc, int options))
{
    return reap(CALLER, pid, stat_loc, options, NULL);
}

INTERPOSE(pid_t, wait3, (int *stat_loc, int options, struct rusage *usage))
{
    return reap(CALLER, -1, stat_loc, options, usage);
}

INTERPOSE(pid_t, wait4, (pid_t pid, int *stat_loc, int options, struct rusage *usage))
{
    return reap(CALLER, pid, stat_loc, options, usage);
}

INTERPOSE(int, waitid, (idtype_t idtype, id_t id, siginfo_t *infop, int options))
{
    siginfo_t unwanted;
    infop = infop ? infop : &unwanted;
    struct paused_call call;
    begin_wait(&call, CALLER);
    int result = LIBC(waitid)(idtype, id, infop, options);
    if (result == 0 && infop->si_pid && !(options & WNOWAIT) &&
        (infop->si_code == CLD_EXITED || infop->si_code == CLD_KILLED ||
         infop->si_code == CLD_DUMPED))
        lineage_reaped(infop->si_pid, infop->si_code == CLD_EXITED,
                       idtype == P_ALL || idtype == P_PGID || options & WNOHANG);
    paused_call_end(&call);
    return result;
}

/* Shells and build tools sleep with a signal mask until a child ends. */
static bool awaits_child(const sigset_t *mask)
{
    return mask && lineage_has_children();
}

#define SLEEP(name, parameters, arguments)                                                         \
    INTERPOSE(int, name, parameters)                                                               \
    {                                                                                              \
        struct paused_call call = {0};                                                             \
        if (awaits_child(mask))                                                                    \
            begin_wait(&call, CALLER);                                                             \
        int result = LIBC(name) arguments;                                                         \
        paused_call_end(&call);                                                                    \
        return result;                                                                             \
    }

SLEEP(sigsuspend, (const sigset_t *mask), (mask))
SLEEP(pselect,
      (int count, fd_set *reading, fd_set *writing, fd_set *failing, const struct timespec *limit,
       const sigset_t *mask),
      (count, reading, writing, failing, limit, mask))
SLEEP(ppoll,
      (struct pollfd * files, nfds_t count, const struct timespec *limit, const sigset_t *mask),
      (files, count, limit, mask))

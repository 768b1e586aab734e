#include "launch/child.h"

#include "base/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static sigset_t awaited_signals(void)
{
    static const int numbers[] = {SIGCHLD, SIGHUP,  SIGINT,  SIGQUIT,
                                  SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaddset(&set, numbers[i]);
    return set;
}

static int next_signal(const sigset_t *awaited, const struct child_chore *chore, int64_t pause_ns,
                       siginfo_t *info)
{
    enum {
        CHORE_PERIOD_NS = 10000000
    };
    if (chore)
        pause_ns = chore->run(chore->context) ? 0 : min_i64(pause_ns, CHORE_PERIOD_NS);
    struct timespec pause = {pause_ns / 1000000000, pause_ns % 1000000000};
    return sigtimedwait(awaited, info, &pause);
}

static int wait_forwarding_signals(pid_t child, const sigset_t *awaited,
                                   const struct child_chore *chore, struct use_sampler *sampler)
{
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t info = {0};
        int number = next_signal(awaited, chore, use_sampler_poll(sampler, child), &info);
        /* What the terminal sends has reached the child already, being for its whole group. */
        bool from_terminal = info.si_code == SI_KERNEL && (number == SIGINT || number == SIGQUIT);
        if (number > 0 && number != SIGCHLD && !from_terminal && info.si_pid != child)
            kill(child, number);
    }
    /* A Ctrl-C that ended the child must not also end us before the recording is finished. */
    while (sigtimedwait(awaited, NULL, &(struct timespec){0}) > 0)
        continue;
    return status;
}

bool child_run(const struct child *program, const struct child_chore *chore, int *wait_status,
               struct error *error)
{
    int failure_pipe[2];
    if (pipe2(failure_pipe, O_CLOEXEC) != 0)
        return error_from_errno(error, "cannot run %s", program->path);
    sigset_t awaited = awaited_signals();
    sigset_t old_mask;
    struct sigaction old_child_action;
    sigprocmask(SIG_BLOCK, &awaited, &old_mask);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &old_child_action);

    pid_t child = fork();
    if (child == 0) {
        sigaction(SIGCHLD, &old_child_action, NULL);
        sigprocmask(SIG_SETMASK, &old_mask, NULL);
        if (program->cpus)
            processors_allow(program->cpus);
        execvpe(program->path, program->arguments, program->environment);
        int failure = errno;
        _exit(write(failure_pipe[1], &failure, sizeof failure) > 0 ? 127 : 126);
    }
    int failure = child < 0 ? errno : 0;
    close(failure_pipe[1]);
    if (child > 0) {
        if (read(failure_pipe[0], &failure, sizeof failure) != sizeof failure)
            failure = 0;
        *wait_status = wait_forwarding_signals(child, &awaited, chore, program->sampler);
    }
    close(failure_pipe[0]);
    sigaction(SIGCHLD, &old_child_action, NULL);
    sigprocmask(SIG_SETMASK, &old_mask, NULL);
    errno = failure;
    return !failure || error_from_errno(error, "cannot run %s", program->path);
}

int child_imitate_ending(int wait_status)
{
    if (!WIFSIGNALED(wait_status))
        return WEXITSTATUS(wait_status);
    int number = WTERMSIG(wait_status);
    /* A core dump of ours would replace the program's. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(number, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    raise(number);
    return 128 + number;
}

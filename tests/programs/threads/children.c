/* Scenarios on child processes. The program also serves as its own child. */
#include "scenario.h"
#include "virtual_clock.h"

#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char *ten_ms[] = {"./children", "work", NULL};

static void work(void)
{
    spend(10);
    exit(3);
}

/* Cannot end before a second one has started, so their parent cannot put them in a row. */
static void work_in_pair(void)
{
    if (mkdir("first", 0700) != 0)
        rmdir("first");
    else
        while (access("first", F_OK) == 0)
            usleep(100);
    work();
}

static void reap(pid_t child)
{
    int status;
    require(waitpid(child, &status, 0) == child && WEXITSTATUS(status) == 3);
}

static pid_t fork_to_spend(int ms)
{
    pid_t child = fork();
    if (child == 0) {
        spend(ms);
        _exit(3);
    }
    return child;
}

static void forks(void)
{
    spend(1);
    pid_t first = fork_to_spend(10);
    pid_t second = fork_to_spend(30);
    spend(5);
    reap(first);
    siginfo_t info;
    require(waitid(P_PID, second, &info, WEXITED) == 0 && info.si_status == 3);
    spend(2);
}

static void exec_chain(void)
{
    spend(1);
    pid_t child = fork();
    if (child == 0) {
        spend(2);
        require(execl("./absent", "absent", NULL) == -1 && errno == ENOENT);
        spend(4);
        execv(ten_ms[0], ten_ms);
    }
    reap(child);
    spend(8);
}

static void exec_itself(void)
{
    spend(1);
    execl("./children", "children", "forks", NULL);
}

static void vforks(void)
{
    static volatile int shared;
    for (int i = 0; i < 2; i++) {
        spend(1);
        pid_t child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
        if (child == 0) {
            shared++; // NOLINT(clang-analyzer-unix.Vfork)
            execv("./absent", ten_ms);
            execv(ten_ms[0], ten_ms);
        }
        spend(3);
        reap(child);
    }
    require(shared == 2);
}

static void spawns(void)
{
    spend(1);
    require(posix_spawn(NULL, "./absent", NULL, NULL, ten_ms, environ) == ENOENT);
    require(posix_spawn(NULL, ten_ms[0], NULL, NULL, ten_ms, environ) == 0);
    require(posix_spawnp(NULL, ten_ms[0], NULL, NULL, ten_ms, environ) == 0);
    while (wait(NULL) > 0)
        continue;
    spend(2);
}

static void shells(void)
{
    spend(1);
    require(WEXITSTATUS(system("./children work; ./children work")) == 3);
    FILE *pipe = popen("./children work", "r");
    spend(4);
    require(WEXITSTATUS(pclose(pipe)) == 3);
    spend(2);
}

/* The caller outlives a keyboard signal, the shell does not, and all is as before afterwards. */
static void system_and_signals(void)
{
    signal(SIGINT, SIG_DFL);
    int status = system("kill -INT $PPID; kill -INT $$");
    require(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    require(signal(SIGINT, SIG_IGN) == SIG_DFL && !sigismember(&blocked, SIGCHLD));
    require(system("kill -INT $$") == 0 && system(NULL));
}

static void two_slots(void)
{
    fork_to_spend(10);
    fork_to_spend(10);
    wait(NULL);
    fork_to_spend(10);
    while (wait(NULL) > 0)
        continue;
}

static void *fork_and_reap(void *unused)
{
    spend(2);
    reap(fork_to_spend(4));
    return unused;
}

static void fork_in_thread(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, fork_and_reap, NULL);
    pthread_join(thread, NULL);
    spend(1);
}

static atomic_bool done;

static void *keep_recording(void *unused)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    while (!done) {
        pthread_mutex_lock(&mutex);
        sched_yield();
        pthread_mutex_unlock(&mutex);
    }
    return unused;
}

static void forks_beside_threads(void)
{
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, keep_recording, NULL);
    for (int i = 0; i < 100; i++)
        reap(fork_to_spend(1));
    done = true;
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
}

static sigjmp_buf escape;

static void jump_out(int signal_number)
{
    siglongjmp(escape, signal_number);
}

static void jump_out_of_wait(void)
{
    sigset_t child_signal, none;
    sigemptyset(&none);
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal, NULL);
    signal(SIGCHLD, jump_out);
    pid_t child = fork_to_spend(2);
    if (!sigsetjmp(escape, 1))
        sigsuspend(&none);
    spend(5);
    reap(child);
}

int main(int argc, char **argv)
{
    CHOOSE(argc, argv, NAMED(work), NAMED(work_in_pair), NAMED(forks), NAMED(exec_chain),
           NAMED(exec_itself), NAMED(vforks), NAMED(spawns), NAMED(shells),
           NAMED(system_and_signals), NAMED(two_slots), NAMED(fork_in_thread),
           NAMED(forks_beside_threads), NAMED(jump_out_of_wait))
    ();
    return 0;
}

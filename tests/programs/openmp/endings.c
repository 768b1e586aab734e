/* endings HOW: runs 10,000 tasks, and then ends in that way. Some ways trouble the recorder first.
 */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static int done;

static void run_tasks(int count)
{
#pragma omp parallel
#pragma omp single
    for (int i = 0; i < count; i++) {
#pragma omp task
#pragma omp atomic
        done++;
    }
}

static void run_more_tasks(void)
{
    run_tasks(5);
}

/* Another process kills us at no particular moment after "ready". */
static void run_forever(void)
{
#pragma omp parallel
#pragma omp single
    for (long i = 0;; i++) {
        if (i == 100000) {
            puts("ready");
            fflush(stdout);
        }
#pragma omp task
#pragma omp atomic
        done++;
    }
}

static int keeps_errno(void)
{
    errno = EDOM;
    for (int i = 0; i < 100000; i++) {
#pragma omp task
        done++;
#pragma omp taskwait
    }
    return errno == EDOM ? 0 : 1;
}

static int reuse_descriptors(void)
{
    closefrom(3);
    int file = open("own.txt", O_CREAT | O_WRONLY, 0600);
    if (chdir("/") != 0)
        return 1;
    run_tasks(90000);
    return file == 3 && lseek(file, 0, SEEK_END) == 0 ? 0 : 1;
}

/* The second child skips the fork handlers. Neither may write into its parent's buffers. */
static int fork_twice(void)
{
    for (int raw = 0; raw < 2; raw++) {
        if ((raw ? syscall(SYS_fork) : fork()) == 0)
            _exit(keeps_errno());
        int status;
        if (wait(&status) < 0 || status != 0)
            return 1;
    }
    return 0;
}

int main(int argc, char **argv)
{
    const char *how = argc > 1 ? argv[1] : "";
    run_tasks(10000);
    printf("%d\n", done);
    fflush(stdout);
    if (strcmp(how, "signal") == 0 && argc > 2)
        raise((int)strtol(argv[2], NULL, 10));
    if (strcmp(how, "_exit") == 0)
        _exit(7);
    if (strcmp(how, "exec") == 0)
        execl(argv[0], argv[0], "_exit", (char *)NULL);
    if (strcmp(how, "atexit") == 0)
        atexit(run_more_tasks);
    if (strcmp(how, "forever") == 0)
        run_forever();
    if (strcmp(how, "inside") == 0) {
#pragma omp task
        exit(3);
    }
    return strcmp(how, "errno") == 0         ? keeps_errno()
           : strcmp(how, "descriptors") == 0 ? reuse_descriptors()
           : strcmp(how, "fork") == 0        ? fork_twice()
                                             : 0;
}

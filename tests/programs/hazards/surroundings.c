/* Programs that change what the recorder relies on: descriptors, rights, the clock, loaded code. */
#include "scenario.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <strandprof.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SEVERAL_BUFFERS = 100000
};

static char **arguments;

static void regions(const char *name, int count)
{
    for (int i = 0; i < count; i++)
        sp_end(sp_begin(name));
}

static void plenty(void)
{
    regions("plenty", SEVERAL_BUFFERS);
}

static void no_descriptor_left(void)
{
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){16, 16});
    while (dup(0) >= 0)
        continue;
    plenty();
}

static bool steals;
static int own_files[64], own_count;

/* The recorder opens its files through here. Of every few, one goes as it would if another thread
 * closed every descriptor at that very moment, and then opened a file of its own. */
long any_syscall(long number, long a, long b, long c, long d, long e, long f) __asm__("syscall");
long any_syscall(long number, long a, long b, long c, long d, long e, long f)
{
    static unsigned opened;
    long result = ((long (*)(long, ...))dlsym(RTLD_NEXT, "syscall"))(number, a, b, c, d, e, f);
    if (steals && number == SYS_openat && opened++ % 3 != 2 && own_count < 64) {
        close((int)result);
        own_files[own_count++] = open("own.txt", O_CREAT | O_RDWR, 0600);
    }
    return result;
}

static void *record_plenty(void *unused)
{
    plenty();
    return unused;
}

static void stolen_descriptors(void)
{
    steals = true;
    pthread_t thread;
    pthread_create(&thread, NULL, record_plenty, NULL);
    pthread_join(thread, NULL);
    require(own_count > 10);
    for (int i = 0; i < own_count; i++)
        require(lseek(own_files[i], 0, SEEK_END) == 0);
}

static void closed_umask(void)
{
    umask(0777);
    if (fork() == 0)
        plenty();
    wait(NULL);
}

/* `way` is NULL for the seccomp call, which then covers every thread. */
static void install(struct sock_filter *steps, size_t count, const char *way)
{
    struct sock_fprog filter = {count, steps};
    require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    if (!way)
        require(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC, &filter) ==
                0);
    else if (strcmp(way, "through_prctl") == 0)
        require(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
    else
        require(syscall(SYS_prctl, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
}

/* The system call ends the process, or fails, from now on. */
static void forbid(int call, unsigned action, const char *way)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, action),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    install(steps, sizeof steps / sizeof *steps, way);
}

static void sandbox(void)
{
    regions("outside", 1);
    forbid(SYS_pwrite64, SECCOMP_RET_KILL_PROCESS, *arguments);
    plenty();
    int status = 0;
    if (fork() == 0)
        execl("/proc/self/exe", "surroundings", "plenty", NULL);
    require(wait(&status) > 0 && status == 0);
}

static void strict_sandbox(void)
{
    regions("outside", 1);
    require(prctl(PR_SET_SECCOMP, SECCOMP_MODE_STRICT) == 0);
    plenty();
    syscall(SYS_exit, 0);
}

/* The recorder's usual calls that neither this program nor libc's threads need. */
static void forbid_recorders_calls(void)
{
#define FATAL(call)                                                                                \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),                                               \
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        FATAL(SYS_getpid),
        FATAL(SYS_uname),
        FATAL(SYS_prctl),
        FATAL(SYS_openat),
        FATAL(SYS_getrusage),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    install(steps, sizeof steps / sizeof *steps, NULL);
}

static void sandboxed_exit(void)
{
    regions("outside", 1);
    forbid_recorders_calls();
}

static void *install_filter(void *unused)
{
    forbid(SYS_pwrite64, SECCOMP_RET_KILL_PROCESS, NULL);
    return unused;
}

/* The recorder has not met this thread, as with one that a runtime starts. */
static void sandboxed_by_stranger(void)
{
    regions("outside", 1);
    __typeof__(&pthread_create) create = dlsym(dlopen("libc.so.6", RTLD_NOW), "pthread_create");
    pthread_t thread;
    require(create(&thread, NULL, install_filter, NULL) == 0);
    pthread_join(thread, NULL);
    usleep(1000); /* This thread learns of the stop at its next checkpoint. */
    plenty();
}

static atomic_bool has_started, is_sandboxed;

static void *outlast_sandbox(void *unused)
{
    has_started = true;
    do
        usleep(1000);
    while (!is_sandboxed);
    sem_t unit;
    sem_init(&unit, 0, 1);
    sem_wait(&unit);
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&mutex);
    plenty();
    pthread_mutex_unlock(&mutex);
    if (fork() == 0)
        _exit(0);
    int status = 0;
    require(wait(&status) > 0 && status == 0);
    return unused;
}

static void sandboxed_thread(void)
{
    regions("outside", 1);
    pthread_t thread;
    pthread_create(&thread, NULL, outlast_sandbox, NULL);
    while (!has_started)
        usleep(100);
    forbid_recorders_calls();
    is_sandboxed = true;
    pthread_join(thread, NULL);
    syscall(SYS_exit_group, 0);
}

/* Runs the rest of its command line as a container without counters would. */
static void without_counters(void)
{
    forbid(SYS_perf_event_open, SECCOMP_RET_ERRNO | 1, NULL);
    execvp(*arguments, arguments);
    abort();
}

static void plugins(void)
{
    for (; *arguments; arguments++) {
        void *library = dlopen(*arguments, RTLD_NOW);
        require(library);
        void (*run)(void) = (void (*)(void))dlsym(library, "run");
        printf("%p\n", (void *)run);
        run();
        dlclose(library);
    }
}

/* Every name, and every value, is the argument. */
static void named(void)
{
    const char *text = *arguments;
    pthread_setname_np(pthread_self(), text + strlen(text) - 15);
    sp_worker(text);
    sp_task task = sp_task_create(text);
    sp_task_begin(&task);
    sp_end(sp_begin(text, sp_str("text", text), sp_int(text, 1)));
    sp_mark(text);
    sp_counter(text, 1);
    for (volatile int i = 0; i < 2000000; i++)
        continue;
    sp_task_end(&task);
}

int main(int argc, char **argv)
{
    arguments = argv + 2;
    CHOOSE(argc, argv, NAMED(plenty), NAMED(no_descriptor_left), NAMED(stolen_descriptors),
           NAMED(closed_umask), NAMED(sandbox), NAMED(strict_sandbox), NAMED(sandboxed_exit),
           NAMED(sandboxed_thread), NAMED(sandboxed_by_stranger), NAMED(without_counters),
           NAMED(plugins), NAMED(named))
    ();
    return 0;
}

/* Threads, forks and signals, in the numbers and at the moments that trouble a recorder. */
#include "scenario.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <strandprof.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static long count;
static sem_t recorded;
static atomic_bool stopping;

static void region(const char *name)
{
    sp_end(sp_begin(name));
}

static pthread_t start(void *(*function)(void *), void *argument, size_t stack_bytes)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_t thread;
    require(pthread_create(&thread, &attributes, function, argument) == 0);
    pthread_attr_destroy(&attributes);
    return thread;
}

static void *record_once(void *parks)
{
    region("once");
    sem_post(&recorded);
    while (parks)
        pause();
    return NULL;
}

/* On the smallest stack that libc allows. */
static void half_parked(void)
{
    for (long i = 0; i < count; i++)
        start(record_once, (void *)(i % 2), PTHREAD_STACK_MIN);
    for (long i = 0; i < count; i++)
        sem_wait(&recorded);
}

static long status_kb(const char *field)
{
    FILE *file = fopen("/proc/self/status", "r");
    char line[256];
    while (fgets(line, sizeof line, file) && strncmp(line, field, strlen(field)) != 0)
        continue;
    fclose(file);
    return strtol(line + strlen(field), NULL, 10);
}

/* Prints the peak of its memory in MB, and the lowest free descriptor. */
static void print_use(void)
{
    printf("%ld %d\n", status_kb("VmHWM:") / 1024, dup(0));
}

static void one_by_one(void)
{
    closefrom(3);
    for (long i = 0; i < count; i++)
        pthread_join(start(record_once, NULL, 1 << 20), NULL);
    print_use();
}

static void many_events(void)
{
    for (long i = 0; i < count; i += 2)
        sp_end(sp_begin("one of many"));
    print_use();
}

static void *record_until_stopped(void *regions)
{
    for (; !stopping; ++*(long *)regions) {
        region("busy");
        if (*(long *)regions % 64 == 0)
            usleep(100);
    }
    return NULL;
}

static void once(void)
{
    region("once");
}

/* Prints how many regions its threads made. Every other child goes on as `once`. */
static void forks(void)
{
    long regions[4] = {0};
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        threads[i] = start(record_until_stopped, &regions[i], 1 << 20);
    for (long i = 0; i < count; i++) {
        if (fork() == 0) {
            region("child");
            if (i % 2)
                execl("/proc/self/exe", "lives", "once", NULL);
            _exit(0);
        }
        int status;
        require(wait(&status) > 0 && status == 0);
    }
    stopping = true;
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    printf("%ld\n", regions[0] + regions[1] + regions[2] + regions[3]);
}

static void *use_every_call(void *lock)
{
    sp_worker("crowd");
    for (long i = 0; i < count; i++) {
        sp_task task = sp_task_create("turn");
        sp_task_begin(&task);
        pthread_mutex_lock(lock);
        sp_await(lock);
        sp_end(sp_begin("in the crowd", sp_int("turn", i % 8)));
        sp_counter("turns", (double)i);
        sp_signal(lock);
        pthread_mutex_unlock(lock);
        sp_task_end(&task);
        if (i % 5000 == 0) {
            sp_start();
            sp_stop();
        }
    }
    return NULL;
}

/* Threads meet at the same new sites, keys and lock. */
static void crowd(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_t threads[4];
    sp_start();
    for (int i = 0; i < 4; i++)
        threads[i] = start(use_every_call, &lock, 1 << 20);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
}

static void on_timer(union sigval unused)
{
    (void)unused;
    record_once(NULL);
}

/* libc starts this thread itself, out of any adapter's sight. */
static void unknown_thread(void)
{
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_THREAD, .sigev_notify_function = on_timer};
    require(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1}, NULL);
    sem_wait(&recorded);
}

static void print_signal_state(void)
{
    sigset_t mask;
    sigprocmask(SIG_BLOCK, NULL, &mask);
    for (int number = 1; number < SIGRTMAX; number++) {
        struct sigaction action = {0};
        sigaction(number, NULL, &action);
        putchar(action.sa_handler == SIG_DFL ? '.' : action.sa_handler == SIG_IGN ? 'i' : 'h');
        putchar(sigismember(&mask, number) == 1 ? 'b' : '.');
    }
    printf(" %d\n", sigaltstack(NULL, &(stack_t){0}));
}

static atomic_long handled;

static void on_signal(int number)
{
    sp_end(sp_begin("handler", sp_int("signal", number)));
    handled++;
}

static void handlers(void)
{
    print_signal_state();
    sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal}, NULL);
    for (long i = 0; i < count; i++) {
        SP_SCOPE("interrupted");
        raise(SIGUSR1);
    }
    print_signal_state();
}

/* Signals arrive at any instruction of the recorder. Prints how many regions were its own. */
static void signal_storm(void)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_signal}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 50}, {0, 50}}, NULL);
    long regions = 0;
    errno = EDOM;
    for (; handled < count; regions++)
        sp_end(sp_begin("interrupted", sp_int("signal", 0)));
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    require(errno == EDOM);
    printf("%ld\n", regions);
}

int main(int argc, char **argv)
{
    count = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    sem_init(&recorded, 0, 0);
    CHOOSE(argc, argv, NAMED(half_parked), NAMED(one_by_one), NAMED(many_events), NAMED(once),
           NAMED(forks), NAMED(crowd), NAMED(unknown_thread), NAMED(handlers), NAMED(signal_storm))
    ();
    return 0;
}

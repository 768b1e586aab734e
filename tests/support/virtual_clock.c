#include "virtual_clock.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static const int64_t ns_per_ms = 1000000;
static const int64_t ns_per_s = 1000000000;

static _Thread_local __attribute__((tls_model("initial-exec"))) int64_t cpu_ns, sleeps;

/* The recorder may ask for the time before any constructor of ours has run. */
static _Atomic int64_t *elapsed_ns(void)
{
    static _Atomic int64_t *shared;
    if (!shared) {
        const char *path = getenv("VIRTUAL_CLOCK_FILE");
        if (!path)
            abort();
        int file = open(path, O_RDWR | O_CLOEXEC);
        shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        close(file);
    }
    return shared;
}

/* A time namespace moves it as it does the real one. */
static int64_t start_ns(void)
{
    static _Atomic int64_t start;
    if (!start) {
        char text[64] = "";
        int file = open("/proc/self/timens_offsets", O_RDONLY | O_CLOEXEC);
        bool is_read = read(file, text, sizeof text - 1) > 0;
        close(file);
        start = ns_per_s * (1 + (is_read ? strtoll(text + sizeof "monotonic", NULL, 10) : 0));
    }
    return start;
}

void spend(int ms)
{
    cpu_ns += ms * ns_per_ms;
    *elapsed_ns() += ms * ns_per_ms;
}

void doze(int ms)
{
    sleeps++;
    *elapsed_ns() += ms * ns_per_ms;
}

void lose_cpu(int ms)
{
    *elapsed_ns() += ms * ns_per_ms;
}

/* The kernel may put a thread to sleep for a page fault, and other threads' time would then count
 * as blocked. */
int getrusage(__rusage_who_t who, struct rusage *usage)
{
    int result = (int)syscall(SYS_getrusage, who, usage);
    if (who == RUSAGE_THREAD)
        usage->ru_nvcsw = sleeps;
    return result;
}

int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    if (clock_id >= 0 && clock_id != CLOCK_MONOTONIC && clock_id != CLOCK_THREAD_CPUTIME_ID)
        return (int)syscall(SYS_clock_gettime, clock_id, tp);
    /* A negative id is another thread's CPU clock, and that thread has spent nothing unseen. */
    int64_t ns = clock_id == CLOCK_MONOTONIC ? start_ns() + *elapsed_ns()
                 : clock_id < 0              ? 0
                                             : cpu_ns;
    *tp = (struct timespec){ns / ns_per_s, ns % ns_per_s};
    return 0;
}

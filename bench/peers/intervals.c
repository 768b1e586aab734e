/* intervals COUNT: prints the CPU time of an empty interval on its own thread, in ns. The interval
 * is a pair of LTTng events with -DLTTNG, and otherwise a call for uftrace to time. */
#include "record/clock.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef LTTNG
#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#define LTTNG_UST_TRACEPOINT_DEFINE
#include "lttng_events.h"

static void interval(void)
{
    lttng_ust_tracepoint(bench, begin);
    lttng_ust_tracepoint(bench, end);
}
#else
__attribute__((noinline)) static void interval(void)
{
    __asm__ volatile("");
}
#endif

int main(int argc, char **argv)
{
    long count = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
    uint64_t start_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    for (long i = count; i; i--)
        interval();
    printf("%.2f\n", (double)(clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns) / (double)count);
    return 0;
}

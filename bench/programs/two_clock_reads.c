/* Prints what two readings of the recorder's clock cost, in nanoseconds. */
#include "record/clock.h"

#include <stdio.h>

int main(void)
{
    enum {
        PAIRS = 2000000
    };
    volatile uint64_t sink = 0;
    uint64_t start_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    for (int i = 0; i < PAIRS; i++) {
        uint64_t first = clock_read_processor();
        sink = clock_read_processor() - first;
    }
    (void)sink;
    printf("%.2f\n", (double)(clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns) / PAIRS);
    return 0;
}

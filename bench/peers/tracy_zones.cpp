/* tracy_zones COUNT: prints the CPU time of an empty Tracy zone on its own thread, in ns. */
#include "record/clock.h"

#include <cstdio>
#include <cstdlib>
#include <tracy/Tracy.hpp>

int main(int, char **argv)
{
    long count = strtol(argv[1], nullptr, 10);
    uint64_t start_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID);
    for (long i = count; i; i--) {
        ZoneScopedN("plain");
    }
    printf("%.2f\n", double(clock_read_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns) / double(count));
}

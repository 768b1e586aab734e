/* Takes the virtual clock's place, so that a test program really uses the time that it spends. */
#include "record/clock.h"
#include "virtual_clock.h"

#include <unistd.h>

void spend(int ms)
{
    uint64_t end_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID) + (uint64_t)ms * 1000000;
    while (clock_read_ns(CLOCK_THREAD_CPUTIME_ID) < end_ns)
        continue;
}

void doze(int ms)
{
    usleep((useconds_t)ms * 1000);
}

/* Counts the ways to climb a staircase one or two stairs at a time. Its fault: every call is a
 * task, however little is left to do. Build it with -DFIXED for the cure. */
#include <stdio.h>

enum {
    STAIRS = 28,
#ifdef FIXED
    SERIAL_BELOW = 20,
#else
    SERIAL_BELOW = 2,
#endif
};

static long count_serially(int stairs)
{
    return stairs < 2 ? 1 : count_serially(stairs - 1) + count_serially(stairs - 2);
}

static long count(int stairs)
{
    if (stairs < SERIAL_BELOW)
        return count_serially(stairs);
    long after_one;
#pragma omp task shared(after_one) /* the fault */
    after_one = count(stairs - 1);
    long after_two = count(stairs - 2);
#pragma omp taskwait
    return after_one + after_two;
}

int main(void)
{
    long ways = 0;
#pragma omp parallel
#pragma omp single
    ways = count(STAIRS);
    printf("%ld\n", ways);
    return 0;
}

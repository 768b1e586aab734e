/* Stands in for every program that the manual runs, so it has each thing that the manual names. */
#include "virtual_clock.h"

#include <stdlib.h>
#include <strandprof.h>

#line 80 "sort.c"
static void serve(int number)
{
    SP_SCOPE("request", sp_str("phase", number % 2 ? "odd" : "even"));
    {
        SP_SCOPE("parse", sp_str("rule", "env"), sp_bool("cached", number % 3));
        spend(1);
    }
#pragma omp task
    spend(2);
#pragma omp task
    spend(1);
#pragma omp taskwait
}

int main(void)
{
    int requests = getenv("MANY_REQUESTS") ? 16000 : 20;
#pragma omp parallel
#pragma omp single
    for (int number = 0; number < requests; number++) {
        sp_frame("frame");
        serve(number);
    }
    return 0;
}

/* A serial start of 200 ms, and then six steps of four tasks, of which the fourth step is slow.
 * With an argument, the start takes twice as long. */
#include "virtual_clock.h"

#include <strandprof.h>

static const char odd[] = "<img src=x onerror=alert(1)> \"quoted\" & 'single' </script> 😀";

static void piece(int step, int which)
{
    SP_SCOPE(odd, sp_str("side", which % 2 ? "left" : odd));
    spend(step == 4 ? 20 : 4);
#pragma omp critical
    spend(1);
}

int main(int argc, char **argv)
{
    (void)argv;
    spend(200 * argc);
#pragma omp parallel
#pragma omp single
    for (int step = 1; step <= 6; step++) {
        SP_SCOPE("step");
        sp_counter("backlog", step);
        for (int which = 0; which < 4; which++) {
#pragma omp task
            piece(step, which);
        }
#pragma omp taskwait
    }
    return 0;
}

/* The compiler makes the inner taskwait a jump, which leaves no return address of the program's. */
#include "virtual_clock.h"

int main(void)
{
#pragma omp parallel
#pragma omp single
#pragma omp task
    {
        spend(10);
#pragma omp taskwait
    }
    return 0;
}

/* Two tasks of 7 ms, each of which runs three more on the spot. */
#include "virtual_clock.h"

int main(void)
{
#pragma omp parallel
#pragma omp single
    for (int outer = 0; outer < 2; outer++) {
#pragma omp task
        {
            spend(1);
            for (int inner = 0; inner < 3; inner++) {
#pragma omp task if (0)
                spend(2);
            }
        }
    }
    return 0;
}

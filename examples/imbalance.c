/* Sums a force over all pairs of points. Its fault: a row has as many pairs as its number, and the
 * static schedule gives the last thread all the long rows. Build it with -DFIXED for the cure. */
#include <math.h>
#include <stdio.h>

enum {
    POINTS = 12000
};

static double row_force(int row)
{
    double force = 0;
    for (int other = 0; other < row; other++)
        force += sin((double)(row - other) / POINTS);
    return force;
}

int main(void)
{
    double total = 0;
#ifdef FIXED
#pragma omp parallel for schedule(dynamic, 16) reduction(+ : total)
#else
#pragma omp parallel for schedule(static) reduction(+ : total) /* the fault */
#endif
    for (int row = 0; row < POINTS; row++)
        total += row_force(row);
    printf("%.6g\n", total);
    return 0;
}

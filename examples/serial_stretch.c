/* Estimates eight integrals over a table. Its fault: one thread fills the table.
 * Build it with -DFIXED for the cure. */
#include <math.h>
#include <stdio.h>

enum {
    ENTRIES = 1 << 15,
    TERMS = 600,
    INTEGRALS = 8,
    PASSES = 250,
};

static double table[ENTRIES];

static double series(double x)
{
    double sum = 0;
    for (int term = 1; term <= TERMS; term++)
        sum += sin(x * term) / term;
    return sum;
}

static double integrate(int which)
{
    double sum = 0;
    for (int pass = 1; pass <= PASSES; pass++)
        for (int i = 0; i < ENTRIES; i++)
            sum += cos(table[i] * (which + 1) / pass);
    return sum / PASSES / ENTRIES;
}

int main(void)
{
    double results[INTEGRALS];
#pragma omp parallel /* the fault begins */
#pragma omp single
    {
#ifdef FIXED
#pragma omp taskloop grainsize(ENTRIES / 128)
#endif
        for (int i = 0; i < ENTRIES; i++)
            table[i] = series((double)i / ENTRIES);

        for (int which = 0; which < INTEGRALS; which++) {
#pragma omp task /* the fault ends */
            results[which] = integrate(which);
        }
    }
    for (int which = 0; which < INTEGRALS; which++)
        printf("%.6f\n", results[which]);
    return 0;
}

/* Builds a histogram of samples. Its fault: each sample's bin is worked out under the lock, which
 * only the counting needs. Build it with -DFIXED for the cure. */
#include <math.h>
#include <stdio.h>

enum {
    SAMPLES = 4000,
    BINS = 16,
    SAMPLE_ROUNDS = 2000,
    BIN_ROUNDS = 4000,
};

static double scramble(double value, int rounds)
{
    for (int round = 0; round < rounds; round++)
        value = fabs(sin(value * 3 + 1));
    return value;
}

static int bin_of(double sample)
{
    return (int)(scramble(sample, BIN_ROUNDS) * (BINS - 1));
}

int main(void)
{
    static long histogram[BINS];
#pragma omp parallel for schedule(dynamic, 4)
    for (int i = 0; i < SAMPLES; i++) {
        double sample = scramble((double)i / SAMPLES, SAMPLE_ROUNDS);
#ifdef FIXED
        int bin = bin_of(sample);
#pragma omp atomic
        histogram[bin]++;
#else
#pragma omp critical /* the fault */
        histogram[bin_of(sample)]++;
#endif
    }
    printf("%ld samples are in the last bin but one\n", histogram[BINS - 2]);
    return 0;
}

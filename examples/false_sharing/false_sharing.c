/* Planted fault: false sharing. Each part counts into a counter of its own, but the counters lie in
 * one cache line, so the cores keep taking it from each other. The graph shows nothing wrong; only
 * a comparison of one thread with several does:
 *
 *     strandprof run --threads 1,2 ./false_sharing
 *     strandprof run --threads 1,2 ./false_sharing fixed
 */
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    PARTS = 8,
    PART_LENGTH = 1 << 22,
    COUNTERS_PER_LINE = 128 / sizeof(long),
};

static uint8_t samples[PARTS][PART_LENGTH];
/* Atomic, so that another thread could show the progress. */
static _Alignas(128) atomic_long counters[PARTS * COUNTERS_PER_LINE];

static void generate(void)
{
#pragma omp parallel for schedule(dynamic)
    for (int part = 0; part < PARTS; part++) {
        uint64_t state = part + 1;
        for (int i = 0; i < PART_LENGTH; i++) {
            state = state * 6364136223846793005u + 1442695040888963407u;
            samples[part][i] = state >> 56;
        }
    }
}

static void count_bright(int spacing)
{
#pragma omp parallel for schedule(dynamic)
    for (int part = 0; part < PARTS; part++)
        for (int i = 0; i < PART_LENGTH; i++)
            atomic_fetch_add_explicit(&counters[part * spacing], samples[part][i] > 127,
                                      memory_order_relaxed);
}

int main(int argc, char **argv)
{
    int spacing = argc > 1 && strcmp(argv[1], "fixed") == 0 ? COUNTERS_PER_LINE : 1;
    generate();
    count_bright(spacing);
    long bright = 0;
    for (int part = 0; part < PARTS; part++)
        bright += counters[part * spacing];
    printf("%ld bright samples\n", bright);
    return 0;
}

/* known_shapes SHAPE: uses the CPU in a known pattern, and prints its work and span in ms. */
#include <stdio.h>
#include <string.h>
#include <time.h>

static double cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void spend(double ms)
{
    for (double end = cpu_ms() + ms; cpu_ms() < end;)
        continue;
}

static void tree(int depth)
{
    spend(2);
    if (!depth)
        return;
#pragma omp task
    tree(depth - 1);
#pragma omp task
    tree(depth - 1);
#pragma omp taskwait
    spend(2);
}

static void wavefront(void)
{
    static char cells[9][9];
    for (int i = 1; i <= 8; i++) {
        for (int j = 1; j <= 8; j++) {
#pragma omp task depend(in : cells[i - 1][j], cells[i][j - 1]) depend(out : cells[i][j])
            spend(2);
        }
    }
    (void)cells;
}

int main(int argc, char **argv)
{
    const char *shape = argc > 1 ? argv[1] : "";
    if (strcmp(shape, "loops") == 0) {
        for (int round = 0; round < 10; round++) {
            spend(2);
#pragma omp parallel for schedule(dynamic)
            for (int i = 0; i < 16; i++)
                spend(1);
        }
        return puts("180 30") < 0;
    }
    int is_tree = strcmp(shape, "tree") == 0;
#pragma omp parallel
#pragma omp single
    is_tree ? tree(5) : wavefront();
    return puts(is_tree ? "188 22" : "128 30") < 0;
}

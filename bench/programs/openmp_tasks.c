/* openmp_tasks SHAPE SIZE: makes tasks, and prints how many and the nanoseconds that they took. */
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long count_tree(int size)
{
    if (size < 2)
        return 0;
    long left;
    long right;
#pragma omp task shared(left)
    left = count_tree(size - 1);
#pragma omp task shared(right)
    right = count_tree(size - 2);
#pragma omp taskwait
    return left + right + 2;
}

static void compute(long steps)
{
    for (unsigned long value = 1; steps; steps--) {
        value = value * 3 + 1;
        __asm__ volatile("" : "+r"(value));
    }
}

static long flat(long count, long steps)
{
    for (long i = 0; i < count; i++) {
#pragma omp task
        compute(steps);
    }
#pragma omp taskwait
    return count;
}

static long wavefront(long count)
{
    static char cells[32];
    for (long i = 0; i < count; i++) {
#pragma omp task depend(inout : cells[i % 32]) depend(in : cells[(i + 31) % 32])
        compute(1);
        /* libgomp's cost for each task grows with the number that are waiting. */
        if (i % 1024 == 0) {
#pragma omp taskwait
        }
    }
#pragma omp taskwait
    (void)cells;
    return count;
}

int main(int argc, char **argv)
{
    long size = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    if (argc > 2 && strcmp(argv[1], "steps_in_5us") == 0) {
        double start = omp_get_wtime();
        compute(size);
        printf("%.0f\n", 5e-6 * (double)size / (omp_get_wtime() - start));
        return 0;
    }
#pragma omp parallel if (argc > 2)
#pragma omp single
    if (argc > 2) {
        double start = omp_get_wtime();
        long tasks = strcmp(argv[1], "tree") == 0 ? count_tree((int)size)
                     : strcmp(argv[1], "wavefront") == 0
                         ? wavefront(size)
                         : flat(size, argc > 3 ? strtol(argv[3], NULL, 10) : 0);
        printf("%ld %.0f\n", tasks, (omp_get_wtime() - start) * 1e9);
    }
    return 0;
}

/* A merge sort with OpenMP tasks. Its fault: the input is made by one thread. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SERIAL_BELOW = 4096
};

static int compare(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

static size_t count_below(const double *values, size_t count, double limit)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (values[middle] < limit)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static void merge(const double *a, size_t a_count, const double *b, size_t b_count, double *out)
{
    if (a_count < b_count) {
        merge(b, b_count, a, a_count, out);
    } else if (a_count < SERIAL_BELOW) {
        size_t i = 0;
        size_t j = 0;
        while (i < a_count || j < b_count)
            *out++ = j == b_count || (i < a_count && a[i] <= b[j]) ? a[i++] : b[j++];
    } else {
        size_t a_half = a_count / 2;
        size_t b_half = count_below(b, b_count, a[a_half]);
#pragma omp task
        merge(a, a_half, b, b_half, out);
        merge(a + a_half, a_count - a_half, b + b_half, b_count - b_half, out + a_half + b_half);
#pragma omp taskwait
    }
}

/* The result goes to `spare` if `into_spare` is set, and otherwise stays in `values`. */
static void sort(double *values, double *spare, size_t count, int into_spare)
{
    if (count < SERIAL_BELOW) {
        qsort(values, count, sizeof *values, compare);
        if (into_spare)
            memcpy(spare, values, count * sizeof *values);
        return;
    }
    size_t half = count / 2;
#pragma omp task
    sort(values, spare, half, !into_spare);
#pragma omp task
    sort(values + half, spare + half, count - half, !into_spare);
#pragma omp taskwait
    const double *from = into_spare ? values : spare;
    merge(from, half, from + half, count - half, into_spare ? spare : values);
}

static void fill_array(double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = sin((double)i * 12.9898) * log((double)i + 2);
}

int main(int argc, char **argv)
{
    size_t count = argc > 1 ? strtoul(argv[1], NULL, 10) : 10000000;
    double *values = count ? malloc(2 * count * sizeof *values) : NULL;
    if (!values)
        return 1;
    fill_array(values, count);
#pragma omp parallel
#pragma omp single
    sort(values, values + count, count, 0);
    printf("sorted %zu numbers; the median is %.6f\n", count, values[count / 2]);
    free(values);
    return 0;
}

/* predicted_shapes SHAPE: task graphs of several shapes, each a few tenths of a second of work. */
#include "scenario.h"

enum {
    STEPS_IN_ABOUT_1US = 1000
};

static void compute(long microseconds)
{
    unsigned long value = 1;
    for (long steps = microseconds * STEPS_IN_ABOUT_1US; steps; steps--) {
        value *= value + 1;
        __asm__ volatile("" : "+r"(value));
    }
}

static void wavefront(void)
{
    enum {
        SIDE = 5
    };
    static char cells[SIDE + 1][SIDE + 1];
    for (int i = 1; i <= SIDE; i++)
        for (int j = 1; j <= SIDE; j++) {
#pragma omp task depend(in : cells[i - 1][j], cells[i][j - 1]) depend(out : cells[i][j])
            compute(10000);
        }
    (void)cells;
}

static void pipeline(void)
{
    enum {
        ITEMS = 200
    };
    static char reader, writer, items[ITEMS];
    for (int i = 0; i < ITEMS; i++) {
#pragma omp task depend(inout : reader) depend(out : items[i])
        compute(900);
#pragma omp task depend(inout : items[i])
        compute(300);
#pragma omp task depend(inout : writer) depend(in : items[i])
        compute(100);
    }
    (void)reader, (void)writer, (void)items;
}

static void split_unevenly(long size)
{
    compute(size);
    if (size < 50)
        return;
#pragma omp task
    split_unevenly(size / 5);
#pragma omp task
    split_unevenly(size * 3 / 5);
}

static void uneven_tree(void)
{
    split_unevenly(60000);
}

static void three_tasks(void)
{
    for (int i = 0; i < 3; i++) {
#pragma omp task
        compute(80000);
    }
}

static void small_tasks(void)
{
    for (int i = 0; i < 25000; i++) {
#pragma omp task
        compute(10);
    }
}

int main(int argc, char **argv)
{
    scenario *shape = CHOOSE(argc, argv, NAMED(wavefront), NAMED(pipeline), NAMED(uneven_tree),
                             NAMED(three_tasks), NAMED(small_tasks));
#pragma omp parallel
#pragma omp single
    shape();
    return 0;
}

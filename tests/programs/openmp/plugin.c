/* A library that brings its OpenMP runtime with it, as a Python module does. */
#include "virtual_clock.h"

#include <omp.h>

#ifndef TASK_MAKER
#define TASK_MAKER make_tasks
#endif

static __attribute__((noinline)) void TASK_MAKER(void)
{
    for (int i = 0; i < 10; i++) {
#pragma omp task
        spend(1);
    }
}

/* Returns the sum of the thread numbers, which is wrong if a call goes to another runtime. */
int run_plugin(void)
{
    int sum = 0;
#pragma omp parallel num_threads(3)
    {
#pragma omp single
        TASK_MAKER();
#pragma omp critical
        sum += omp_get_thread_num();
#pragma omp barrier
    }
    return sum;
}

#ifdef RUN_AT_LOAD
__attribute__((constructor)) static void run_at_load(void)
{
    run_plugin();
}
#endif

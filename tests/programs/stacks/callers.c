/* One line makes the tasks, and only the stack tells for whom. */
#include "virtual_clock.h"

#include <pthread.h>

static volatile int calls;

static inline __attribute__((always_inline)) void spawn(int ms)
{
#pragma omp task /* the task */
    spend(ms);
    calls++;
}

static __attribute__((noinline)) void parse(void)
{
    spawn(2); /* in parse */
}

static __attribute__((noinline)) void solve(void)
{
    spawn(30);          /* in solve */
#pragma omp task if (0) /* inline */
    spend(1);
    calls++;
}

static void *background(void *unused)
{
    spend(5);
    return unused;
}

static __attribute__((noinline)) void start_thread(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, background, NULL); /* the thread */
    pthread_join(thread, NULL);
}

int main(void)
{
#pragma omp parallel /* the team */
#pragma omp single
    {
        parse();     /* first */
        solve();     /* second */
#pragma omp taskwait /* the wait */
        calls++;
    }
    start_thread(); /* third */
    return 0;
}

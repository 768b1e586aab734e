/* Programs whose answers are known exactly under the virtual clock. */
#include "scenario.h"
#include "virtual_clock.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

static void tasks(int count, int ms)
{
    for (int i = 0; i < count; i++) {
#pragma omp task /* leaf */
        spend(ms);
    }
#pragma omp taskwait /* leaves joined */
    spend(0);
}

static void three_tasks(void)
{
#pragma omp parallel
#pragma omp single
    tasks(3, 10);
}

static void serial_ends(void)
{
    spend(128);
#pragma omp parallel /* between the ends */
#pragma omp single
    tasks(64, 4);
    spend(64);
}

static void short_steps(void)
{
    spend(20);
#pragma omp parallel
#pragma omp single
    for (int step = 0; step < 32; step++) {
        tasks(2, 1);
        spend(4);
    }
}

/* In seconds, since the kernel's real account of preemption is taken off a sleep. */
static void sleepy_tasks(void)
{
#pragma omp parallel
#pragma omp single
    {
        doze(1000000);
        for (int i = 0; i < 4; i++) {
#pragma omp task
            {
                spend(50000);
                doze(50000);
            }
        }
    }
}

static atomic_bool has_slept;

static void *read_to_the_end(void *pipe_end)
{
    doze(0);
    has_slept = true;
    require(read(*(int *)pipe_end, &(char){0}, 1) == 0);
    return NULL;
}

/* A thread sleeps on a pipe for as long as the tasks take, and then the program sleeps for itself.
 */
static void onlooker(void)
{
    int ends[2];
    pthread_t thread;
    require(pipe(ends) == 0 && pthread_create(&thread, NULL, read_to_the_end, ends) == 0);
    while (!has_slept)
        continue;
#pragma omp parallel
#pragma omp single
    for (int i = 0; i < 8; i++) {
#pragma omp task
        spend(100000);
    }
    close(ends[1]);
    pthread_join(thread, NULL);
    doze(100000);
}

static void locked(void)
{
#pragma omp parallel
#pragma omp single
    for (int i = 0; i < 100; i++) {
#pragma omp task
        {
            spend(3);
#pragma omp critical /* the lock */
            spend(1);
        }
    }
}

static void even_loop(void)
{
#pragma omp parallel for schedule(static)
    for (int i = 0; i < 64; i++)
        spend(2);
}

static void triangle(void)
{
#pragma omp parallel for schedule(static) /* triangle */
    for (int i = 0; i < 64; i++)
        spend(2 * i + 1);
}

static void master_only(void)
{
#pragma omp parallel
#pragma omp master
    spend(100);
}

static void chain(void)
{
    static int cell;
#pragma omp parallel
#pragma omp single
    {
#pragma omp task depend(out : cell) /* producer */
        spend(10);
#pragma omp task depend(in : cell) /* consumer */
        spend(30);
    }
    (void)cell;
}

static void *thread_body(void *unused)
{
    spend(10);
    return unused;
}

static void three_threads(void)
{
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        require(pthread_create(&threads[i], NULL, thread_body, NULL) == 0);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
}

/* A second core is there, and no thread that might be late to take it. */
static void threads_then_chain(void)
{
    three_threads();
    chain();
}

static void nothing(void)
{
    spend(10);
}

int main(int argc, char **argv)
{
    CHOOSE(argc, argv, NAMED(three_tasks), NAMED(serial_ends), NAMED(short_steps),
           NAMED(sleepy_tasks), NAMED(locked), NAMED(even_loop), NAMED(triangle),
           NAMED(master_only), NAMED(chain), NAMED(three_threads), NAMED(threads_then_chain),
           NAMED(onlooker), NAMED(nothing))
    ();
    return 0;
}

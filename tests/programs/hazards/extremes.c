/* Task graphs and regions that are as deep, or as wide, as the second argument says, and
 * callbacks and clocks that come out of order. */
#include "scenario.h"
#include "virtual_clock.h"

#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <strandprof.h>

static long count;

/* Each task makes the next, and ends. */
static void chain(void)
{
    sp_task task = sp_task_create("link");
    for (long i = 1; i <= count; i++) {
        sp_task_begin(&task);
        spend(1);
        sp_task next = i < count ? sp_task_create("link") : task;
        sp_task_end(&task);
        task = next;
    }
}

/* Each task runs the next on top of itself, and waits for it. */
static void tower(void)
{
    sp_task *tasks = calloc((size_t)count, sizeof *tasks);
    for (long i = 0; i < count; i++) {
        tasks[i] = sp_task_create("storey");
        sp_task_begin(&tasks[i]);
        spend(1);
    }
    for (long i = count; i--;) {
        sp_signal(&tasks[i]);
        sp_task_end(&tasks[i]);
        sp_await(&tasks[i]);
    }
    free(tasks);
}

static void nested_regions(void)
{
    sp_region outermost = sp_begin("level");
    for (long i = 1; i < count; i++) {
        spend(1);
        (void)sp_begin("level");
    }
    spend(1);
    sp_end(outermost);
}

/* All the children are made before any runs. */
static void fan(void)
{
    sp_task *tasks = calloc((size_t)count, sizeof *tasks);
    for (long i = 0; i < count; i++)
        tasks[i] = sp_task_create("child");
    for (long i = 0; i < count; i++) {
        sp_task_begin(&tasks[i]);
        spend(1);
        sp_signal(tasks);
        sp_task_end(&tasks[i]);
    }
    sp_await(tasks);
    free(tasks);
}

static void openmp_fan(void)
{
#pragma omp parallel num_threads(2)
#pragma omp single
#pragma omp task if (0)
    {
        for (long i = 0; i < count; i++) {
#pragma omp task
            spend(1);
        }
#pragma omp taskwait
    }
}

static void add_link(long left)
{
    spend(1);
    if (left) {
#pragma omp task
        add_link(left - 1);
    }
}

static void openmp_chain(void)
{
#pragma omp parallel num_threads(2)
#pragma omp single
#pragma omp task
    add_link(count - 1);
}

enum {
    /* libgomp runs a task at once, and waits for its event, when many more are pending. */
    DETACHED_AT_ONCE = 50
};

static void *fulfil(void *events)
{
    for (int i = 0; i < DETACHED_AT_ONCE; i++)
        omp_fulfill_event(((omp_event_handle_t *)events)[i]);
    return NULL;
}

/* The events are fulfilled before, during and after their tasks' bodies. */
static void detached(void)
{
#pragma omp parallel num_threads(2)
#pragma omp single
    for (long made = 0; made < count; made += DETACHED_AT_ONCE) {
        omp_event_handle_t events[DETACHED_AT_ONCE];
        for (int i = 0; i < DETACHED_AT_ONCE; i++) {
            omp_event_handle_t event;
#pragma omp task detach(event)
            spend(1);
            events[i] = event;
        }
        pthread_t thread;
        pthread_create(&thread, NULL, fulfil, events);
#pragma omp taskwait
        pthread_join(thread, NULL);
    }
}

static void timed(const char *name, int ms)
{
    SP_SCOPE(name);
    spend(ms);
}

static void clock_steps_back(void)
{
    SP_SCOPE("around");
    timed("before", 2);
    timed("during", -50);
    timed("after", 3);
}

int main(int argc, char **argv)
{
    count = argc > 2 ? strtol(argv[2], NULL, 10) : 1;
    CHOOSE(argc, argv, NAMED(chain), NAMED(tower), NAMED(nested_regions), NAMED(fan),
           NAMED(openmp_fan), NAMED(openmp_chain), NAMED(detached), NAMED(clock_steps_back))
    ();
    return 0;
}

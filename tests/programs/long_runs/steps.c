/* Programs made of equal steps, for the virtual clock. Each takes the number of steps, and then
 * pairs of steps before which it calls sp_start() and sp_stop(). */
#include "scenario.h"
#include "virtual_clock.h"

#include <strandprof.h>
#include <strandprof/tasks.h>

static int step_count, padding;
static char **switches;

static void begin_step(int step)
{
    for (int i = 0; switches[i]; i++)
        if (strtol(switches[i], NULL, 10) == step)
            i % 2 ? sp_stop() : sp_start();
    for (int i = 0; i < padding; i++)
        sp_end(sp_begin("padding"));
    spend(2);
}

/* A step has 22 ms of work in 4 tasks, and a span of 7 ms. */
static void teams(void)
{
    for (int step = 0; step < step_count; step++) {
        begin_step(step);
#pragma omp parallel num_threads(2)
#pragma omp single
        for (int i = 0; i < 4; i++) {
#pragma omp task
            spend(5);
        }
    }
}

/* The same work and span, from one team that lives throughout. */
static void one_team(void)
{
#pragma omp parallel num_threads(2) /* the team */
    for (int step = 0; step < step_count; step++) {
#pragma omp single
        begin_step(step);
#pragma omp for schedule(dynamic)
        for (int i = 0; i < 4; i++)
            spend(5);
    }
    spend(3);
}

/* So much is recorded that a window near the end is not replayed from the start. */
static void long_team(void)
{
    padding = 20000;
    char name[] = "whole run";
    sp_region whole = sp_begin((const char *)name, sp_int("steps", step_count));
    one_team();
    sp_end(whole);
}

/* All tasks are ready from the start, and take 10 ms each, with 2 ms before each. */
static void backlog(void)
{
    sp_task *tasks = calloc((size_t)step_count, sizeof *tasks);
    for (int step = 0; step < step_count; step++)
        tasks[step] = sp_task_create("job");
    for (int step = 0; step < step_count; step++) {
        begin_step(step);
        sp_task_begin(&tasks[step]);
        spend(10);
        sp_task_end(&tasks[step]);
    }
    free(tasks);
}

int main(int argc, char **argv)
{
    require(argc > 2);
    step_count = (int)strtol(argv[2], NULL, 10);
    switches = argv + 3;
    CHOOSE(argc, argv, NAMED(teams), NAMED(one_team), NAMED(long_team), NAMED(backlog))();
    return 0;
}

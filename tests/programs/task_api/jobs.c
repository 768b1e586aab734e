/* On the example job system, with argv[2] workers. main() spends 1 before and 1 after. */
#include "jobs.h"
#include "scenario.h"
#include "virtual_clock.h"

#include <stdint.h>

static void spending(void *ms)
{
    spend((int)(intptr_t)ms);
}

static void flat(void)
{
    struct counter counter = {0};
    for (intptr_t ms = 1; ms <= 100; ms++)
        job_run("flat", spending, (void *)ms, &counter);
    job_wait(&counter);
}

static void tree(void *depth)
{
    spend(1);
    if (!depth)
        return;
    struct counter counter = {0};
    for (int i = 0; i < 2; i++)
        job_run("tree", tree, (void *)((intptr_t)depth - 1), &counter);
    job_wait(&counter);
    spend(2);
}

static void recursion(void)
{
    tree((void *)6);
}

static void join_often(void *unused)
{
    (void)unused;
    struct counter counter = {0};
    for (int i = 0; i < 20000; i++) {
        job_run("short", spending, (void *)1, &counter);
        job_run("long", spending, (void *)2, &counter);
        job_wait(&counter);
    }
}

static void many_joins(void)
{
    struct counter counter = {0};
    job_run("joiner", join_often, NULL, &counter);
    job_wait(&counter);
}

int main(int argc, char **argv)
{
    scenario *run = CHOOSE(argc, argv, NAMED(flat), NAMED(recursion), NAMED(many_joins));
    jobs_start((int)strtol(argv[2], NULL, 10));
    spend(1);
    run();
    spend(1);
    jobs_stop();
    return 0;
}

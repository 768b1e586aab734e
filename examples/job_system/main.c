/* A game's frame loop, with one planted fault: the contacts are solved in a single job.
 * Usage: job_system [WORKERS] */
#include "jobs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FRAMES = 30,
    BATCHES = 32,
    BODIES_IN_BATCH = 8000
};

static double bodies[BATCHES][BODIES_IN_BATCH];

static void move(double *batch, int steps)
{
    for (int i = 0; i < BODIES_IN_BATCH; i++)
        for (int step = 0; step < steps; step++)
            batch[i] = sin(batch[i] + i);
}

static void integrate(void *batch)
{
    move(batch, 3);
}

static void solve_contacts(void *unused)
{
    (void)unused;
    for (int batch = 0; batch < BATCHES; batch++)
        move(bodies[batch], 1);
}

static void frame(void *unused)
{
    struct counter counter = {0};
    for (int batch = 0; batch < BATCHES; batch++)
        job_run("integrate", integrate, bodies[batch], &counter);
    job_wait(&counter);
    job_run("solve contacts", solve_contacts, unused, &counter);
    job_wait(&counter);
}

int main(int argc, char **argv)
{
    long worker_count = argc > 1 ? strtol(argv[1], NULL, 10) : sysconf(_SC_NPROCESSORS_ONLN);
    if (worker_count < 1 || worker_count > 4096) {
        fputs("usage: job_system [WORKERS]\n", stderr);
        return 2;
    }
    jobs_start((int)worker_count);
    for (int i = 0; i < FRAMES; i++) {
        struct counter counter = {0};
        job_run("frame", frame, NULL, &counter);
        job_wait(&counter);
    }
    jobs_stop();
    printf("the last body is at %.6f\n", bodies[BATCHES - 1][BODIES_IN_BATCH - 1]);
    return 0;
}

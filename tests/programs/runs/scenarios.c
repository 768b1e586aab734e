/* Programs whose costs depend on the run, on the number of threads, or on $EXTRA. */
#include "scenario.h"
#include "virtual_clock.h"

#include <omp.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

static int extra(void)
{
    const char *ms = getenv("EXTRA");
    return ms ? atoi(ms) : 0;
}

/* From 0, counted in a file. */
static int run_number(void)
{
    FILE *file = fopen("runs.txt", "a");
    int number = (int)ftell(file);
    fputc('.', file);
    fclose(file);
    return number;
}

static void two_sites(void)
{
#pragma omp parallel
#pragma omp single
    for (int i = 0; i < 10; i++) {
#pragma omp task /* steady */
        spend(20);
#pragma omp task /* growing */
        spend(10 * omp_get_num_threads() + extra());
    }
}

/* Each run has noise in another task, and in another piece of the loop. */
static void noisy(void)
{
    int run = run_number();
#pragma omp parallel
    {
#pragma omp single
        for (int i = 0; i < 100; i++) {
#pragma omp task
            spend(i == run ? 10 : 1);
        }
#pragma omp for schedule(dynamic)
        for (int i = 0; i < 100; i++)
            spend(2 + (run == 0 && i == 7 ? 30 : 0));
    }
}

static void other_graph(void)
{
    int run = run_number();
#pragma omp parallel
#pragma omp single
    for (int i = 0; i < 10 + run; i++) {
#pragma omp task
        spend(run ? 1 : 2);
    }
}

static void *spend_share(void *ms)
{
    spend(*(int *)ms);
    return NULL;
}

static void shifting_shares(void)
{
    int first = run_number() ? 10 : 90;
    int shares[] = {first, 100 - first};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, spend_share, &shares[i]);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
}

static void fails_later(void)
{
    exit(run_number() ? 3 : 0);
}

static void flat_tasks(void)
{
#pragma omp parallel
#pragma omp single
    for (int i = 0; i < 1000; i++) {
#pragma omp task
        spend(1);
    }
}

static void serial_stretches(void)
{
    spend(400);
    flat_tasks();
    spend(100);
}

static void killed(void)
{
    flat_tasks();
    raise(SIGKILL);
}

static void until_told(void)
{
    while (access("stop", F_OK) != 0) {
        flat_tasks();
        usleep(200);
    }
}

static void tiny_tasks(void)
{
    for (int i = 0; i < 2000000; i++) {
#pragma omp task if (0)
        spend(0);
    }
}

/* Stops the reader once it has begun, and writes more than it would be allowed ahead. */
static void reader_stops(void)
{
    usleep(100000);
    kill(getppid(), SIGSTOP);
    tiny_tasks();
    kill(getppid(), SIGCONT);
}

static long kilobytes_on_disk(void)
{
    long kilobytes = -1;
    FILE *du = popen("exec env -u LD_PRELOAD du -sk \"$STRANDPROF\"", "r");
    require(du && fscanf(du, "%ld", &kilobytes) == 1);
    pclose(du);
    return kilobytes;
}

/* Writes some 25 MB of events after a cancellation, and waits for the reader to give them back. */
static void outlives_its_events(void)
{
#pragma omp parallel
#pragma omp single
    {
#pragma omp taskgroup
        for (int i = 0; i < 10; i++) {
#pragma omp task
            {
#pragma omp cancel taskgroup
            }
        }
        tiny_tasks();
    }
    for (int tries = 0; tries < 600 && kilobytes_on_disk() > 6000; tries++)
        usleep(50000);
    puts(kilobytes_on_disk() > 6000 ? "kept" : "released");
}

int main(int argc, char **argv)
{
    CHOOSE(argc, argv, NAMED(two_sites), NAMED(noisy), NAMED(other_graph), NAMED(shifting_shares),
           NAMED(fails_later), NAMED(serial_stretches), NAMED(killed), NAMED(reader_stops),
           NAMED(until_told), NAMED(outlives_its_events))
    ();
    return 0;
}

/* Starts threads that run a task each: all at once, or with an argument, as if for each client. */
#include "virtual_clock.h"

#include <strandprof.h>

#include <pthread.h>

enum {
    THREADS = 20
};

static void *run_task(void *unused)
{
    sp_task task = sp_task_create("share");
    sp_task_begin(&task);
    spend(1);
    sp_task_end(&task);
    return unused;
}

int main(int argc, char **argv)
{
    (void)argv;
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        if (argc > 1)
            doze(100);
        pthread_create(&threads[i], NULL, run_task, NULL);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return 0;
}

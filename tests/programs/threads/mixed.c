/* OpenMP and plain threads in one process. */
#include "scenario.h"
#include "virtual_clock.h"

#include <pthread.h>
#include <stdint.h>

static void *four_tasks(void *ms)
{
    spend(1);
#pragma omp parallel num_threads(2)
#pragma omp single
    for (int i = 0; i < 4; i++) {
#pragma omp task
        spend((int)(intptr_t)ms);
    }
    spend(1);
    return NULL;
}

static void openmp_alone(void)
{
    four_tasks((void *)10);
}

static void openmp_in_threads(void)
{
    pthread_t threads[2];
    pthread_create(&threads[0], NULL, four_tasks, (void *)10);
    pthread_create(&threads[1], NULL, four_tasks, (void *)20);
    pthread_join(threads[0], NULL);
    pthread_join(threads[1], NULL);
    spend(3);
}

static void *spend_ten(void *unused)
{
    spend(10);
    return unused;
}

static void threads_in_tasks(void)
{
#pragma omp parallel num_threads(2)
#pragma omp single
    for (int i = 0; i < 3; i++) {
#pragma omp task
        {
            pthread_t thread;
            spend(1);
            pthread_create(&thread, NULL, spend_ten, NULL);
            spend(2);
            pthread_join(thread, NULL);
        }
    }
    spend(4);
}

int main(int argc, char **argv)
{
    CHOOSE(argc, argv, NAMED(openmp_alone), NAMED(openmp_in_threads), NAMED(threads_in_tasks))();
    return 0;
}

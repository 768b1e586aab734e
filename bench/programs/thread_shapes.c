/* thread_shapes SHAPE: uses the CPU in a known pattern, and prints its work and span in ms. */
#include "record/clock.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ROUNDS = 20
};

static pthread_barrier_t barrier;
static sem_t full;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static intptr_t turn;

static void spend(uint64_t ms)
{
    uint64_t end_ns = clock_read_ns(CLOCK_THREAD_CPUTIME_ID) + ms * 1000000;
    while (clock_read_ns(CLOCK_THREAD_CPUTIME_ID) < end_ns)
        continue;
}

static void on_threads(intptr_t count, void *(*function)(void *))
{
    pthread_t threads[count];
    for (intptr_t i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, function, (void *)i);
    for (intptr_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

static void *joins(void *index)
{
    spend(10 * ((uintptr_t)index + 1));
    return NULL;
}

static void *barriers(void *index)
{
    for (intptr_t round = 0; round < ROUNDS; round++) {
        spend(round % 4 == (intptr_t)index ? 3 : 1);
        pthread_barrier_wait(&barrier);
    }
    return NULL;
}

static void *semaphores(void *is_consumer)
{
    for (int round = 0; round < ROUNDS; round++) {
        if (is_consumer)
            sem_wait(&full);
        spend(is_consumer ? 2 : 3);
        if (!is_consumer)
            sem_post(&full);
    }
    return NULL;
}

static void *conditions(void *index)
{
    pthread_mutex_lock(&mutex);
    for (int round = 0; round < ROUNDS; round++) {
        while (turn != (intptr_t)index)
            pthread_cond_wait(&changed, &mutex);
        spend(2);
        turn = !turn;
        pthread_cond_signal(&changed);
    }
    pthread_mutex_unlock(&mutex);
    return NULL;
}

static void *mutexes(void *unused)
{
    for (int round = 0; round < ROUNDS; round++) {
        pthread_mutex_lock(&mutex);
        spend(2);
        pthread_mutex_unlock(&mutex);
    }
    return unused;
}

static void *processes(void *index)
{
    pid_t child = fork();
    if (child == 0) {
        joins(index);
        _exit(0);
    }
    waitpid(child, NULL, 0);
    spend(20);
    return NULL;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void *(*function)(void *);
        int threads;
        const char *work_and_span;
    } shapes[] = {
        {"joins", joins, 4, "100 40"},           {"barriers", barriers, 4, "120 60"},
        {"semaphores", semaphores, 2, "100 62"}, {"conditions", conditions, 2, "80 80"},
        {"mutexes", mutexes, 3, "120 40"},       {"processes", processes, 4, "180 60"},
    };
    pthread_barrier_init(&barrier, NULL, 4);
    sem_init(&full, 0, 0);
    for (size_t i = 0; argc > 1 && i < sizeof shapes / sizeof *shapes; i++)
        if (strcmp(argv[1], shapes[i].name) == 0) {
            on_threads(shapes[i].threads, shapes[i].function);
            return puts(shapes[i].work_and_span) < 0;
        }
    return 2;
}

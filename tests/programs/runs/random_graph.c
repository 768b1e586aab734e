/* A task graph that the seed decides: nested tasks, waits, groups, dependences, loops, threads and
 * a child process. It is long enough to fill many buffers, and sleeps for real now and then, so
 * that a reader meets it in every state. */
#include "virtual_clock.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static uint32_t draw(uint64_t *state, uint32_t limit)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*state >> 33) % limit;
}

static void work(uint64_t *state)
{
    spend(1 + (int)draw(state, 1000));
    if (draw(state, 20000) == 0)
        syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = 15000000}, NULL);
}

static void grow(uint64_t state, int depth);

static void spawn_children(uint64_t *state, int depth)
{
    static char cells[2];
    for (uint32_t left = 1 + draw(state, 4); left; left--) {
        uint64_t seed = draw(state, UINT32_MAX);
        if (seed % 5 == 0) {
#pragma omp task depend(inout : cells[seed % 2])
            grow(seed, depth - 1);
        } else {
#pragma omp task
            grow(seed, depth - 1);
        }
        work(state);
    }
}

static void grow(uint64_t state, int depth)
{
    work(&state);
    if (!depth)
        return;
    uint32_t way_of_waiting = draw(&state, 3);
    if (way_of_waiting == 0) {
#pragma omp taskgroup
        spawn_children(&state, depth);
    } else {
        spawn_children(&state, depth);
        if (way_of_waiting == 1) {
#pragma omp taskwait
        }
    }
    work(&state);
}

static void *short_thread(void *seed)
{
    work(seed);
    return NULL;
}

static void threads_come_and_go(uint64_t state)
{
    for (int round = 0; round < 20; round++) {
        pthread_t threads[2];
        uint64_t seeds[2] = {draw(&state, UINT32_MAX), draw(&state, UINT32_MAX)};
        for (int i = 0; i < 2; i++)
            pthread_create(&threads[i], NULL, short_thread, &seeds[i]);
        for (int i = 0; i < 2; i++)
            pthread_join(threads[i], NULL);
    }
}

static void phases(uint64_t state)
{
    for (int phase = 0; phase < 4; phase++) {
        uint64_t seed = draw(&state, UINT32_MAX);
        work(&state);
#pragma omp parallel
        {
#pragma omp single
            grow(seed, 9);
#pragma omp for schedule(dynamic)
            for (uint64_t i = 0; i < 3000; i++)
                work(&(uint64_t){seed + i});
        }
        threads_come_and_go(seed);
    }
}

int main(int argc, char **argv)
{
    uint64_t seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    pid_t child = fork();
    phases(seed * 2 + !child);
    if (child)
        waitpid(child, NULL, 0);
    return 0;
}

/* task_shapes SHAPE COUNT: runs that many tiny tasks through the task API. */
#include "scenario.h"

#include <pthread.h>
#include <strandprof.h>

enum {
    MANY_THREADS = 256,
    KEYS = 4096
};

static long count;
static char done, keys[KEYS];

static void finish(sp_task *task)
{
    for (int i = 0; i < 100; i++)
        __asm__ volatile("");
    sp_signal(&done);
    sp_task_end(task);
}

static void *run_siblings(void *how_many)
{
    for (long i = 0; i < *(long *)how_many; i++) {
        sp_task task = sp_task_create("sibling");
        sp_task_begin(&task);
        finish(&task);
    }
    return NULL;
}

static void wide(void)
{
    run_siblings(&count);
}

/* Each task is the child of the one before it. */
static void deep(void)
{
    sp_task next = sp_task_create("link");
    for (long i = 1; i <= count; i++) {
        sp_task task = next;
        sp_task_begin(&task);
        if (i < count)
            next = sp_task_create("link");
        finish(&task);
    }
}

/* Each task reads three cells at random, and writes another. */
static void dependences(void)
{
    unsigned long random = 1;
    for (long i = 0; i < count; i++) {
        sp_task task = sp_task_create("cell");
        sp_task_begin(&task);
        for (int read = 0; read < 3; read++) {
            random = random * 6364136223846793005UL + 1442695040888963407UL;
            sp_await(&keys[(random >> 40) % KEYS]);
        }
        sp_reset(&keys[i % KEYS]);
        sp_signal(&keys[i % KEYS]);
        finish(&task);
    }
}

static void threads(void)
{
    pthread_t started[MANY_THREADS];
    long each = (count + MANY_THREADS - 1) / MANY_THREADS;
    for (int i = 0; i < MANY_THREADS; i++)
        pthread_create(&started[i], NULL, run_siblings, &each);
    for (int i = 0; i < MANY_THREADS; i++)
        pthread_join(started[i], NULL);
}

/* A name for every thirty tasks. */
static void names(void)
{
    for (long i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "request %ld", i % (count / 30 + 1));
        sp_task task = sp_task_create(name);
        sp_task_begin(&task);
        finish(&task);
    }
}

int main(int argc, char **argv)
{
    scenario *run = CHOOSE(argc, argv, NAMED(wide), NAMED(deep), NAMED(dependences), NAMED(threads),
                           NAMED(names));
    count = strtol(argv[2], NULL, 10);
    run();
    sp_await(&done);
    return 0;
}

/* Frames under the virtual clock. All tasks run on the main thread unless a scenario starts
 * another, so that elapsed times are exact too. */
#include "scenario.h"
#include "virtual_clock.h"

#include <strandprof.h>

#include <pthread.h>
#include <semaphore.h>

enum {
    FRAMES = 20,
    SLOW = 7,
    MOST_TASKS = 16
};

static void run_task(sp_task *task, int ms)
{
    sp_task_begin(task);
    spend(ms);
    sp_signal(run_task);
    sp_task_end(task);
}

/* 1 ms, then tasks of 2 ms side by side, and 1 ms more. */
static void fork_and_join(int count)
{
    sp_task tasks[MOST_TASKS];
    spend(1);
    for (int i = 0; i < count; i++)
        tasks[i] = sp_task_create("update");
    sp_paused waiting = sp_pause(SP_IDLE);
    for (int i = 0; i < count; i++)
        run_task(&tasks[i], 2);
    sp_await(run_task);
    sp_reset(run_task);
    sp_continue(waiting);
    spend(1);
}

static void loop(int frames, void (*body)(int frame))
{
    spend(500);
    for (int frame = 1; frame <= frames; frame++) {
        sp_frame("frame", sp_int("level", frame * 10));
        body(frame);
    }
    sp_frame("frame");
    spend(300);
}

#define LOOP(name, frames)                                                                         \
    static void name##_body(int frame);                                                            \
    static void name(void)                                                                         \
    {                                                                                              \
        loop(frames, name##_body);                                                                 \
    }                                                                                              \
    static void name##_body(int frame)

LOOP(even, FRAMES)
{
    fork_and_join(frame ? 4 : 0);
}

LOOP(extra_region, FRAMES)
{
    fork_and_join(4);
    if (frame == SLOW) {
        SP_SCOPE("rebuild");
        spend(30);
    }
}

LOOP(more_tasks, FRAMES)
{
    fork_and_join(frame == SLOW ? MOST_TASKS : 4);
}

LOOP(blocked, FRAMES)
{
    fork_and_join(4);
    SP_SCOPE("load");
    if (frame == SLOW)
        doze(30000);
}

LOOP(locked, FRAMES)
{
    fork_and_join(4);
    sp_paused locking = sp_pause(SP_LOCKING);
    spend(frame == SLOW ? 30 : 0);
    sp_continue(locking);
}

LOOP(preempted, FRAMES)
{
    extra_region_body(frame);
    if (frame == 3)
        lose_cpu(100);
}

LOOP(tail, 1000)
{
    spend(1);
    SP_SCOPE("collect");
    spend(frame % 50 ? 0 : 8);
}

static void plain_marks(void)
{
    for (int step = 0; step <= 4; step++) {
        sp_mark("step");
        spend(step + 1);
    }
}

static void regions(void)
{
    for (int step = 1; step <= 5; step++) {
        spend(100);
        SP_SCOPE("step");
        fork_and_join(step);
        SP_SCOPE("step");
        spend(1);
    }
    sp_begin("step");
}

/* Each request but the first waits for the one before it, or for another kind of task. */
static void requests(void)
{
    spend(1);
    for (int request = 1; request <= 5; request++) {
        sp_task backup = sp_task_create("backup");
        sp_task task = sp_task_create("request");
        sp_paused waiting = sp_pause(SP_IDLE);
        run_task(&backup, request == 4 ? 50 : 0);
        run_task(&task, 3);
        sp_continue(waiting);
    }
}

static sem_t asked, answered;

static void *answer(void *unused)
{
    for (int step = 1; step <= 3; step++) {
        sem_wait(&asked);
        spend(10 * step);
        sem_post(&answered);
    }
    return unused;
}

/* The first step starts a thread that serves them all. */
static void lasting_thread(void)
{
    pthread_t thread;
    sem_init(&asked, 0, 0);
    sem_init(&answered, 0, 0);
    for (int step = 1; step <= 3; step++) {
        spend(1);
        SP_SCOPE("step");
        if (step == 1)
            require(pthread_create(&thread, NULL, answer, NULL) == 0);
        sem_post(&asked);
        sem_wait(&answered);
    }
    spend(1);
    pthread_join(thread, NULL);
}

int main(int argc, char **argv)
{
    CHOOSE(argc, argv, NAMED(even), NAMED(extra_region), NAMED(more_tasks), NAMED(blocked),
           NAMED(locked), NAMED(preempted), NAMED(tail), NAMED(plain_marks), NAMED(regions),
           NAMED(requests), NAMED(lasting_thread))
    ();
    return 0;
}

/* A pool on the task API. Under the virtual clock, the main thread both feeds it and steps its
 * workers through pipes, one second at a time, so that every time is exact.
 *
 * Usage: service WORKERS GAP RUN HOW. One of 20 tasks arrives every GAP seconds, and runs for RUN.
 */
#include "scenario.h"
#include "virtual_clock.h"

#include <strandprof.h>

#include <pthread.h>
#include <unistd.h>

enum {
    TASKS = 20,
    MOST_WORKERS = 8,
    TICK_MS = 1000
};

enum order {
    TAKE,
    FINISH,
    COMPUTE,
    STOP
};

static struct worker {
    pthread_t thread;
    int orders[2];
    int task, left; /* of its run; 0 when it is free */
} workers[MOST_WORKERS];

static sp_task tasks[TASKS];
static int replies[2];
static const char *how;

static bool is(const char *wanted)
{
    return strcmp(how, wanted) == 0;
}

static void *serve(void *argument)
{
    struct worker *self = argument;
    sp_paused locking = {0};
    sp_worker("handlers");
    for (char order = TAKE; order != STOP;) {
        require(write(replies[1], "", 1) == 1 && read(self->orders[0], &order, 1) == 1);
        if (order == TAKE) {
            sp_task_begin(&tasks[self->task]);
            if (is("locks"))
                locking = sp_pause(SP_LOCKING);
        } else if (order == FINISH) {
            sp_continue(locking);
            sp_signal(tasks);
            sp_task_end(&tasks[self->task]);
        } else if (order == COMPUTE) {
            spend(TICK_MS);
        }
    }
    return NULL;
}

static void await_reply(void)
{
    char reply;
    require(read(replies[0], &reply, 1) == 1);
}

static void command(struct worker *worker, char order)
{
    require(write(worker->orders[1], &order, 1) == 1);
    if (order != STOP)
        await_reply();
}

static void pass_a_tick(void)
{
    sp_paused paused = is("pauses") || is("bounded") ? sp_pause(SP_IDLE) : (sp_paused){0};
    if (is("busy_feeder")) {
        spend(TICK_MS);
    } else {
        doze(0);
        if (is("computes") && workers[0].left)
            command(workers, COMPUTE);
        else
            doze(TICK_MS);
    }
    if (is("joins"))
        sp_await(tasks);
    sp_continue(paused);
}

int main(int argc, char **argv)
{
    require(argc == 5 && pipe(replies) == 0);
    struct worker *end = workers + strtol(argv[1], NULL, 10);
    int gap = (int)strtol(argv[2], NULL, 10);
    how = argv[4];
    for (struct worker *worker = workers; worker < end; worker++) {
        require(pipe(worker->orders) == 0);
        require(pthread_create(&worker->thread, NULL, serve, worker) == 0);
        await_reply();
    }
    doze(TICK_MS);
    for (int tick = 0, created = 0, begun = 0, ended = 0; ended < TASKS; tick++) {
        if (tick)
            pass_a_tick();
        for (struct worker *worker = workers; worker < end; worker++)
            if (worker->left && !--worker->left) {
                command(worker, FINISH);
                ended++;
            }
        for (; created < TASKS && (is("bounded") ? created - ended < 4 : created * gap <= tick);
             created++)
            tasks[created] = sp_task_create(created % 4 ? "get" : "put");
        for (struct worker *worker = workers; worker < end && !(is("polls") && tick % 5); worker++)
            if (!worker->left && begun < created) {
                worker->task = begun++;
                worker->left = (int)strtol(argv[3], NULL, 10);
                command(worker, TAKE);
            }
    }
    for (struct worker *worker = workers; worker < end; worker++) {
        command(worker, STOP);
        pthread_join(worker->thread, NULL);
    }
    return 0;
}

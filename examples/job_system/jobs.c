/* The lines with sp_ in them are all that strandprof needs. */
#include "jobs.h"

#include <strandprof/tasks.h>

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/queue.h>
#include <ucontext.h>

enum {
    STACK_BYTES = 64 << 10
};

struct job {
    TAILQ_ENTRY(job) link;
    void (*function)(void *);
    void *argument;
    struct counter *counter, *awaited;
    void *stack;
    ucontext_t fiber, *scheduler;
    sp_task task;
};

struct worker {
    pthread_t thread;
    pthread_mutex_t lock;
    TAILQ_HEAD(job_list, job) jobs;
    struct job *running;
};

static struct worker *workers;
static int worker_count;
static _Thread_local struct worker *self;

/* Guards the counters, and the two variables below. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t job_queued = PTHREAD_COND_INITIALIZER;
static pthread_cond_t counter_drained = PTHREAD_COND_INITIALIZER;
static int unclaimed_jobs;
static bool stopping;

static void *allocate(size_t bytes)
{
    void *memory = malloc(bytes);
    if (!memory)
        abort();
    return memory;
}

static void enqueue(struct job *job)
{
    struct worker *worker = self ? self : workers;
    pthread_mutex_lock(&worker->lock);
    TAILQ_INSERT_HEAD(&worker->jobs, job, link);
    pthread_mutex_unlock(&worker->lock);

    pthread_mutex_lock(&lock);
    unclaimed_jobs++;
    pthread_cond_signal(&job_queued);
    pthread_mutex_unlock(&lock);
}

/* Sleeps until some queue has a job for this worker. Returns false when it is time to stop. */
static bool claim_job(void)
{
    pthread_mutex_lock(&lock);
    while (!unclaimed_jobs && !stopping) {
        sp_paused idle = sp_pause(SP_IDLE);
        pthread_cond_wait(&job_queued, &lock);
        sp_continue(idle);
    }
    bool claimed = unclaimed_jobs;
    unclaimed_jobs -= claimed;
    pthread_mutex_unlock(&lock);
    return claimed;
}

/* This worker's newest job, or else another's oldest. */
static struct job *take_job(void)
{
    for (long index = self - workers;; index = (index + 1) % worker_count) {
        struct worker *victim = &workers[index];
        pthread_mutex_lock(&victim->lock);
        struct job *job =
            victim == self ? TAILQ_FIRST(&victim->jobs) : TAILQ_LAST(&victim->jobs, job_list);
        if (job)
            TAILQ_REMOVE(&victim->jobs, job, link);
        pthread_mutex_unlock(&victim->lock);
        if (job)
            return job;
    }
}

static void fiber_main(void)
{
    struct job *job = self->running;
    job->function(job->argument);
    /* By now this may be another thread. */
    setcontext(job->scheduler);
}

static void make_fiber(struct job *job)
{
    job->stack = allocate(STACK_BYTES);
    getcontext(&job->fiber);
    job->fiber.uc_stack = (stack_t){.ss_sp = job->stack, .ss_size = STACK_BYTES};
    job->fiber.uc_link = NULL;
    makecontext(&job->fiber, fiber_main, 0);
}

/* Only now that the fiber has been left may another worker resume it. */
static void park(struct job *job)
{
    pthread_mutex_lock(&lock);
    bool must_wait = job->awaited->unfinished;
    if (must_wait)
        job->awaited->waiter = job;
    pthread_mutex_unlock(&lock);
    if (!must_wait)
        enqueue(job);
}

static void finish(struct job *job)
{
    struct job *waiter = NULL;
    pthread_mutex_lock(&lock);
    if (--job->counter->unfinished == 0) {
        waiter = job->counter->waiter;
        job->counter->waiter = NULL;
        pthread_cond_broadcast(&counter_drained);
    }
    pthread_mutex_unlock(&lock);
    if (waiter)
        enqueue(waiter);
    free(job->stack);
    free(job);
}

static void run(struct job *job)
{
    ucontext_t scheduler;
    if (!job->stack)
        make_fiber(job);
    job->scheduler = &scheduler;
    job->awaited = NULL;
    self->running = job;

    sp_task_begin(&job->task);
    swapcontext(&scheduler, &job->fiber);
    if (job->awaited) {
        sp_task_suspend(&job->task);
        park(job);
    } else {
        sp_signal(job->counter);
        sp_task_end(&job->task);
        finish(job);
    }
}

static void *worker_main(void *worker)
{
    self = worker;
    sp_worker("jobs");
    sp_paused scheduling = sp_pause(SP_SCHEDULING);
    while (claim_job())
        run(take_job());
    sp_continue(scheduling);
    return NULL;
}

void jobs_start(int count)
{
    worker_count = count;
    workers = allocate((size_t)count * sizeof *workers);
    for (int i = 0; i < count; i++) {
        workers[i] = (struct worker){.lock = PTHREAD_MUTEX_INITIALIZER};
        TAILQ_INIT(&workers[i].jobs);
    }
    for (int i = 0; i < count; i++)
        if (pthread_create(&workers[i].thread, NULL, worker_main, &workers[i]) != 0)
            abort();
}

void jobs_stop(void)
{
    sp_paused scheduling = sp_pause(SP_SCHEDULING);
    pthread_mutex_lock(&lock);
    stopping = true;
    pthread_cond_broadcast(&job_queued);
    pthread_mutex_unlock(&lock);
    for (int i = 0; i < worker_count; i++)
        pthread_join(workers[i].thread, NULL);
    free(workers);
    sp_continue(scheduling);
}

void job_run_at(const char *name, void (*function)(void *), void *argument, struct counter *counter,
                const char *file, int line)
{
    sp_paused scheduling = sp_pause(SP_SCHEDULING);
    struct job *job = allocate(sizeof *job);
    *job = (struct job){.function = function, .argument = argument, .counter = counter};
    job->task = sp_task_create_at(name, file, line);
    pthread_mutex_lock(&lock);
    counter->unfinished++;
    pthread_mutex_unlock(&lock);
    enqueue(job);
    sp_continue(scheduling);
}

void job_wait(struct counter *counter)
{
    sp_paused waiting = sp_pause(self ? SP_SCHEDULING : SP_IDLE);
    if (self) {
        struct job *job = self->running;
        job->awaited = counter;
        swapcontext(&job->fiber, job->scheduler);
    } else {
        pthread_mutex_lock(&lock);
        while (counter->unfinished)
            pthread_cond_wait(&counter_drained, &lock);
        pthread_mutex_unlock(&lock);
    }
    sp_await(counter);
    sp_reset(counter);
    sp_continue(waiting);
}

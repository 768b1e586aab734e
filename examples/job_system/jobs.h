/* A small job system of the kind that game engines have: workers steal from each other, and a job
 * that waits gives up its fiber, which any worker may resume. */
#pragma once

/* Counts unfinished jobs. Zero it first. One job or thread at a time may wait on it. */
struct counter {
    int unfinished;
    struct job *waiter;
};

void jobs_start(int worker_count);
/* Call it once every counter has been waited for. */
void jobs_stop(void);

#define job_run(name, function, argument, counter)                                                 \
    job_run_at(name, function, argument, counter, __FILE__, __LINE__)
void job_run_at(const char *name, void (*function)(void *), void *argument, struct counter *counter,
                const char *file, int line);

/* Returns when the counter's jobs have finished. It may then be used again. */
void job_wait(struct counter *counter);

/* Each explicit task's visit to a pool: when it was ready, when it began, and how long it ran. */
#pragma once

#include "analyze/granularity/distribution.h"
#include "analyze/workload.h"

struct visit {
    task_id task;
    int64_t ready_ns, begin_ns, end_ns;
    int64_t running_ns; /* that it held a thread */
};

typedef VECTOR(struct visit) visit_vector;

/* One process's threads with one executor; or those with none that ran explicit tasks. */
struct pool_log {
    process_id process;
    string_id name;
    visit_vector visits;
    int64_t work_ns, preempted_ns, lock_wait_ns; /* of its tasks */
    /* When its threads began and ended, and began and ceased to be busy. In no order. */
    size_vector hired, retired, engaged, freed;
};

struct pool_logs {
    VECTOR(struct pool_log) pools;
    uint64_t never_ran, unseen_arrivals; /* tasks that are left out */
};

/* The workload's costs must be times. */
struct pool_logs pool_logs_of(const struct workload *workload);
void pool_logs_free(struct pool_logs *logs);

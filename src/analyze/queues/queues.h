/* How long tasks waited for a worker, and whether each pool has the right size. */
#pragma once

#include "analyze/queues/load.h"

struct task_times {
    struct distribution queued, running;
};

enum pool_verdict {
    POOL_UNJUDGED, /* the program makes its own work, so a long queue is only parallel slack */
    POOL_KEEPS_UP,
    POOL_TOO_SMALL,
    POOL_LACKS_CORES,   /* its workers keep every core busy */
    POOL_LOCKED,        /* they mostly wait for locks */
    POOL_SLOW_TO_START, /* tasks wait although a worker is free */
};

struct pool {
    process_id process;
    string_id name;    /* 0 for the threads that belong to no named executor */
    bool has_namesake; /* in another process */
    struct task_times times;
    struct pool_load load;
    struct distribution latency;  /* from ready to ended */
    double cpu_share, lock_share; /* of its tasks' running time */
    enum pool_verdict verdict;
    /* If too small: the workers for these arrivals, and the most that faster ones could use. */
    uint64_t needed_workers, usable_workers;
};

struct queue_class {
    uint32_t pool;
    site_id site; /* the first of those that share its name */
    struct task_times times;
};

struct queues {
    VECTOR(struct pool) pools;          /* the most troubled first, and then the busiest */
    VECTOR(struct queue_class) classes; /* by pool, and then the most time queued first */
    uint64_t never_ran, unseen_arrivals;
    bool is_service; /* serving what arrives from outside is what the program mainly does */
};

/* The workload must have a graph whose costs are times. */
struct queues queues_of(const struct workload *workload);
/* The same for a service, and else empty, which is quick. */
struct queues service_queues_of(const struct workload *workload);
void queues_free(struct queues *queues);

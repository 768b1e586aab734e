/* How a task graph is handed on while it is being built. One consumer stores it; another folds it
 * into a profile and keeps only what is still alive.
 *
 * Strands arrive in dependence order. Edges are told through points: a point stands for "after all
 * of these strands", and starts out empty. Points and task handles are small numbers from 1 that
 * are used again once they have been cleared or have ended. */
#pragma once

#include "model/ids.h"

#include <stdbool.h>

typedef uint32_t point_id;
typedef uint32_t task_handle;

enum task_flag {
    TASK_COUNTED = 1, /* one of the runtime's explicit tasks */
    TASK_THREAD = 2,  /* a thread, or a process's first thread */
    TASK_MEMBER = 4,  /* one of a team, or one part of a task loop */
    TASK_LOOP = 8,    /* a shared loop: its pieces are its strands */
    TASK_INLINE = 16, /* a counted task that its creator may run on the spot */
};

struct new_task {
    task_handle handle;
    task_handle parent; /* has not ended; 0 for a task that nothing known created */
    site_id site;
    unsigned flags;
    int64_t due_ns; /* when it was handed to the runtime, plus any delay asked for; 0 if unknown */
};

struct strand {
    task_handle task;
    thread_id thread;
    site_id from, to; /* where it began and ended; 0 at its task's own start and end */
    slice_id slice;   /* the innermost one around it, or NO_ID */
    site_id region;   /* of its task's innermost open region, or 0; known without slices */
    /* Non-zero if more threads might have split the strand. Strands with one number share their
     * work out among themselves. */
    uint32_t division;
    int64_t cost; /* nanoseconds on a CPU, or the chosen counter */
    int64_t begin_ns, end_ns;
    int64_t blocked_ns;   /* asleep, for a reason that no edge explains */
    int64_t lead_ns;      /* what its thread spent on a CPU since its last strand, in the runtime */
    int64_t lock_wait_ns; /* how long its task waited for a lock, just before it */
    int64_t held_off_ns;  /* how long its thread lacked a CPU, between its last strand and this */
    bool resumes;         /* its task had suspended, and so held no thread just before it */
};

/* Of the strand that was handed on last. */
struct lock_use {
    uint64_t lock; /* unique in the trace; 0 stands for several different locks */
    site_id site;
    uint64_t count;
    int64_t held_ns;
};

/* A consumer embeds this as its first member. */
struct graph_sink {
    void (*task_created)(struct graph_sink *sink, const struct new_task *task);
    /* No more strands or children will name it. Its descendants may go on. */
    void (*task_ended)(struct graph_sink *sink, task_handle task);
    /* A task that was created as TASK_COUNTED turned out to be the runtime's own. */
    void (*task_uncounted)(struct graph_sink *sink, task_handle task);

    /* The strand comes after the point, which from then on stands for the strand. */
    void (*strand)(struct graph_sink *sink, const struct strand *strand, point_id point);
    /* May be NULL. */
    void (*lock_used)(struct graph_sink *sink, const struct lock_use *use);

    /* `later` now also stands for all that `earlier` does. */
    void (*follow)(struct graph_sink *sink, point_id later, point_id earlier);
    /* The same, and `earlier` is cleared. */
    void (*absorb)(struct graph_sink *sink, point_id later, point_id earlier);
    void (*clear)(struct graph_sink *sink, point_id point);
};

/* For when the graph is not wanted. */
struct graph_sink graph_sink_ignoring_all(void);

/* Hands everything on to two consumers. */
struct graph_tee {
    struct graph_sink sink;
    struct graph_sink *both[2];
};

struct graph_tee graph_tee_of(struct graph_sink *first, struct graph_sink *second);

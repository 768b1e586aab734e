/* Private: what taskflow.hpp calls in the recorder. It finds the table by name when the program
 * starts, so nothing has to be linked. Any change here needs a new number in that name.
 *
 * Taskflow keeps every dependence in a join counter, so a node, a running graph or a task group is
 * known here by the address of its counter. */
#ifndef STRANDPROF_TASKFLOW_HOOKS_H
#define STRANDPROF_TASKFLOW_HOOKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SP_TASKFLOW_HOOKS_NAME "sp_taskflow_hooks_1"

enum {
    SP_TASKFLOW_NODE_MIN_BYTES = 128
};

/* A node that has just been made. */
struct sp_taskflow_origin {
    uint64_t *memo;        /* static, one for each type of callable */
    const char *signature; /* of a function that has that type as a template argument */
    const void *body;      /* the code that the node runs, or NULL */
    const char *type;
    bool is_pointer; /* other nodes with this memo may run other code */
};

struct sp_taskflow_node {
    const void *counter;
    const void *parent; /* the counter that waits for it, or NULL */
    const char *name;
    size_t name_length;
    bool is_async, runs_code;
};

/* Where the recorder sets a task's state aside while others run on top of it. */
struct sp_taskflow_saved {
    uint64_t words[16];
};

struct sp_taskflow_hooks {
    /* Whether TF_ENABLE_PROFILER is the launcher's, for executors that have no hooks. */
    bool (*profiler_is_ours)(void);
    void (*executor_starts)(const void *executor);
    void (*worker_looks)(const void *executor);
    void (*worker_yields)(void);

    /* Around Taskflow's own code. The first returns what the others need. */
    bool (*pause)(bool waits);
    void (*proceed)(bool was_paused);
    void (*proceed_after)(bool was_paused, const void *signalled);
    void (*signal)(const void *key, bool replaces);

    void (*emplaced)(const void *counter, const struct sp_taskflow_origin *origin);
    void (*spawned)(const struct sp_taskflow_node *node, const struct sp_taskflow_origin *origin);
    void (*depends_on)(const void *counter_or_null);
    void (*submitted)(const void *counter, const char *name, size_t name_length);
    void (*set_up)(const void *counter);
    /* These two go before and after the callbacks that may start a graph again. */
    void (*graph_drained)(const void *counter);
    void (*graph_finished)(void);
    void (*left_executor)(const void *executor);

    void (*visit)(const struct sp_taskflow_node *node);
    void (*code_returned)(void);
    void (*visits_end)(void);
    void (*corun_begins)(struct sp_taskflow_saved *saved);
    void (*corun_ends)(const struct sp_taskflow_saved *saved, bool has_predicate);

    /* Before the operation on a counter, but for the last, which follows a decrement to zero. */
    void (*counter_raised)(const void *counter);
    void (*counter_stored)(const void *counter, size_t value);
    void (*counter_read)(const void *counter);
    void (*counter_lowered)(const void *counter);
    void (*counter_drained)(const void *counter);

    void (*futures_unseen)(void);
};

#endif

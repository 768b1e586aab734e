/* A worker's visit to a node. The node's task stays on the thread, paused, after its code returns,
 * because the counters that the worker then lowers are the task's edges. */
#pragma once

#include "adapt/taskflow/cells.h"
#include "record/tasks.h"
#include "record/text.h"
#include "strandprof/taskflow/hooks.h"

struct visit {
    const void *node, *parent; /* counters; the first is NULL between visits */
    const void *drained;       /* the parent, if this was the last of its children */
    const void *last_read;     /* the counter that a corun waits on */
    const void *dependence;    /* of the async task being made */
    const char *name;
    size_t name_length;
    struct cell *finished_cell; /* of the graph that this was the last node of */
    uint64_t finished_graph;
    uint32_t algorithm_site; /* or 0 */
    bool is_open;            /* a task is on the thread */
    bool is_async;
    bool is_done;      /* the next visit is another, even if it is to this address */
    bool has_heir;     /* a successor will run, and tell the parent */
    bool is_launching; /* nodes were set up, and the next counter raised is their parent */
    bool is_idle;      /* the task beneath is paused as waiting */
};

extern SPR_THREAD_LOCAL struct visit visit;

/* NULL if nothing is recorded. */
struct spr_thread *taskflow_thread_slowly(void);
extern atomic_bool taskflow_started;

SPR_INLINE struct spr_thread *taskflow_thread(void)
{
    struct spr_thread *thread = spr_current;
    bool started = atomic_load_explicit(&taskflow_started, memory_order_acquire);
    return SPR_UNLIKELY(!thread || !started) ? taskflow_thread_slowly() : thread;
}

SPR_INLINE void emit_label(struct spr_thread *thread, const char *name, size_t length)
{
    if (length)
        spr_emit(thread, EVENT_LABEL, spr_text(thread, name, length));
}

/* An edge leaves between two strands. */
SPR_INLINE void cut_if_working(struct spr_thread *thread)
{
    if (!thread->in_runtime)
        spr_emit(thread, EVENT_CUT, 0);
}

/* The address may be that of a futex too, whose own key must stay apart. */
static inline uint64_t signal_key(const void *address)
{
    return (uintptr_t)address ^ UINT64_C(2) << 48;
}

void note_unhooked_code(void);

void visit_node(const struct sp_taskflow_node *node);
void visit_code_returned(void);
void visits_end(void);
void corun_begins(struct sp_taskflow_saved *saved);
void corun_ends(const struct sp_taskflow_saved *saved, bool has_predicate);
void counter_read(const void *counter);
void counter_lowered(const void *counter);
void counter_drained(const void *counter);

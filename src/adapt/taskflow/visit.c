#include "adapt/taskflow/visit.h"

#include "adapt/taskflow/origins.h"
#include "record/process.h"
#include "record/task_facts.h"

SPR_THREAD_LOCAL struct visit visit;

/* Only the recorder reads or writes these bytes. */
struct saved_visit {
    struct visit visit;
    bool was_paused;
};

_Static_assert(sizeof(struct saved_visit) <= sizeof(struct sp_taskflow_saved), "it fits");

/* The task follows the counter's children, and their graph is over. */
static void join_children(struct spr_thread *thread, const void *counter)
{
    struct cell *cell = cell_of(counter, AS_PARENT);
    cell_gather(thread, cell);
    if (cell->task)
        spr_emit(thread, EVENT_GRAPH_END, cell->task, 0);
    cell->task = 0;
}

static inline void close_visit(struct spr_thread *thread)
{
    if (!visit.is_open)
        return;
    if (thread->in_runtime)
        spr_emit_at_once(thread, (struct event){.code = EVENT_END});
    else
        spr_stop_task(thread, EVENT_END, true);
    if (visit.is_idle)
        spr_emit_at_once(thread,
                         (struct event){.code = EVENT_PAUSE, .operand = {0, PAUSE_RUNTIME}});
    visit.node = visit.parent = visit.drained = visit.last_read = NULL;
    visit.algorithm_site = 0;
    visit.is_open = visit.is_idle = false;
}

static void begin_node(struct spr_thread *thread, const struct sp_taskflow_node *node,
                       struct cell *cell)
{
    if (node->is_async && cell->task && !cell->task_is_object) {
        spr_begin(thread, cell->task);
        cell->task = 0;
        return;
    }
    uint64_t graph = node->parent ? cell_of(node->parent, AS_PARENT)->task : 0;
    if (!graph || node->is_async)
        note_unhooked_code();
    uint32_t site = cell->site ? cell->site : site_of_unknown_node(thread);
    /* A nameless placeholder is no row in a report. */
    if (!node->runs_code && !node->name_length)
        site = 0;
    emit_label(thread, node->name, node->name_length);
    spr_emit(thread, EVENT_BEGIN_NODE, graph, site);
    if (spr_record_stack(thread, CONTEXT_EXECUTION) && cell->task_is_object)
        spr_runs(thread, cell->task, METHOD_RUN);
    if (cell->is_algorithm)
        spr_emit(thread, EVENT_DIVISIBLE, 1);
}

void visit_node(const struct sp_taskflow_node *node)
{
    if (node->counter == visit.node && !visit.is_done)
        return;
    struct spr_thread *thread = taskflow_thread();
    if (!thread)
        return;

    /* A node that left its children to run comes back on the thread that ended the last of them,
     * and that child's task carries its edges. */
    if (node->counter == visit.drained) {
        join_children(thread, node->counter);
        visit.drained = NULL;
    } else {
        close_visit(thread);
        struct cell *cell = cell_of(node->counter, AS_NODE);
        begin_node(thread, node, cell);
        if (!node->runs_code)
            spr_emit(thread, EVENT_PLUMBING);
        thread->in_runtime = !node->runs_code;
        cell_gather(thread, cell);
        visit.algorithm_site = cell->is_algorithm ? cell->site : 0;
        visit.name = node->name;
        visit.name_length = node->name_length;
    }
    visit.node = node->counter;
    visit.parent = node->parent;
    visit.is_async = node->is_async;
    visit.is_open = true;
    visit.is_done = visit.has_heir = false;
}

void visit_code_returned(void)
{
    struct spr_thread *thread = spr_current;
    if (visit.is_open && !thread->in_runtime)
        spr_pause(thread, 0, PAUSE_RUNTIME);
}

void visits_end(void)
{
    close_visit(spr_current);
}

void corun_begins(struct sp_taskflow_saved *saved)
{
    struct spr_thread *thread = taskflow_thread();
    struct saved_visit outer = {visit, !thread || thread->in_runtime};
    memcpy(saved, &outer, sizeof outer);
    visit = (struct visit){0};
    if (!outer.was_paused)
        spr_pause(thread, 0, PAUSE_RUNTIME);
}

void corun_ends(const struct sp_taskflow_saved *saved, bool has_predicate)
{
    const void *awaited = visit.last_read;
    struct saved_visit outer;
    memcpy(&outer, saved, sizeof outer);
    visit = outer.visit;
    struct spr_thread *thread = taskflow_thread();
    if (!thread)
        return;
    if (awaited)
        join_children(thread, awaited);
    else if (has_predicate)
        spr_note(RECORDED_EDGES_UNSEEN, "A task waited in corun_until for a condition of its own, "
                                        "which makes no edge, so the span may be longer.");
    if (!outer.was_paused)
        spr_continue(thread, EVENT_CONTINUE);
}

void counter_read(const void *counter)
{
    visit.last_read = counter;
}

/* The dependence had finished before its dependent was made. A task of no length carries the edge,
 * since the maker itself waits for neither. */
static void relay_dependence(struct spr_thread *thread, struct cell *dependent)
{
    spr_emit_at_once(thread, (struct event){.code = EVENT_BEGIN_NODE});
    spr_emit(thread, EVENT_PLUMBING);
    spr_await(thread, signal_key(visit.dependence), AWAIT_OBSERVE);
    cell_feed(thread, dependent);
    spr_emit_at_once(thread, (struct event){.code = EVENT_END});
}

static inline void feed_successor(struct spr_thread *thread, const _Atomic size_t *counter)
{
    struct cell *cell = cell_of(counter, AS_NODE);
    /* Reading the clock keeps the processor from fetching the next node ahead, as it else would. */
    __builtin_prefetch(cell, 1);
    for (int offset = -64; offset <= 192; offset += 64)
        __builtin_prefetch((const char *)counter + offset);
    if (atomic_load_explicit(counter, memory_order_acquire) == 1)
        cell_feed_last(thread, cell);
    else
        cell_feed(thread, cell);
}

void counter_lowered(const void *counter)
{
    struct spr_thread *thread = taskflow_thread();
    if (!thread)
        return;
    /* A graph that has finished may have a parent of its own. */
    if (SPR_UNLIKELY(visit.finished_cell))
        visit.parent = counter;
    if (SPR_UNLIKELY(visit.dependence)) {
        relay_dependence(thread, cell_of(counter, AS_NODE));
    } else if (counter == visit.parent) {
        if (!visit.has_heir)
            cell_feed(thread, cell_of(counter, AS_PARENT));
        visit.is_done = true;
    } else if (visit.is_open) {
        cut_if_working(thread);
        if (counter == visit.node)
            cell_feed(thread, cell_of(counter, AS_PARENT));
        else
            feed_successor(thread, counter);
    }
}

void counter_drained(const void *counter)
{
    if (!visit.is_open || visit.dependence)
        return;
    if (counter == visit.parent)
        visit.drained = counter;
    else if (counter == visit.node)
        join_children(spr_current, counter);
    else
        /* An async task's dependent need not have the same parent. */
        visit.has_heir = !visit.is_async;
}

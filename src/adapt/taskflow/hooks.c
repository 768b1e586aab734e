/* Executors, and the making and launching of tasks. visit.c has their running. */
#include "adapt/taskflow/origins.h"
#include "adapt/taskflow/visit.h"
#include "format/taskflow_profile.h"
#include "record/process.h"
#include "record/task_facts.h"

#include <stdio.h>
#include <stdlib.h>

atomic_bool taskflow_started;

static SPR_THREAD_LOCAL bool is_worker;

struct spr_thread *taskflow_thread_slowly(void)
{
    struct spr_thread *thread = spr_self();
    if (!thread || !cells_start())
        return NULL;
    taskflow_started = true;
    spr_note(RECORDED_RUNTIME, TASKFLOW_RUNTIME_NAME);
    return thread;
}

void note_unhooked_code(void)
{
    spr_note(RECORDED_EDGES_UNSEEN,
             "Some of Taskflow's code comes from a file built without strandprof/taskflow.hpp, so "
             "the span may be longer.");
}

static bool profiler_is_ours(void)
{
    const char *recording = getenv(ENV_RECORDING);
    const char *profile = getenv(ENV_TASKFLOW_PROFILE);
    return recording && profile && strncmp(profile, recording, strlen(recording)) == 0 &&
           strcmp(profile + strlen(recording), "/" TASKFLOW_PROFILE_NAME) == 0;
}

static atomic_uint executor_count;
static atomic_bool has_unseen_futures;

static void futures_unseen(void)
{
    has_unseen_futures = true;
}

static void executor_starts(const void *executor)
{
    struct spr_thread *thread = taskflow_thread();
    if (!thread)
        return;
    cell_of(executor, AS_PARENT)->site = ++executor_count;
    spr_signal(thread, signal_key(executor), SIGNAL_FORGET);
    spr_note(RECORDED_RUNTIME, TASKFLOW_RUNTIME_NAME);
    if (has_unseen_futures)
        spr_note(RECORDED_EDGES_UNSEEN,
                 "Waits on futures make no edges, so the span may be longer. They need libstdc++, "
                 "and strandprof/taskflow.hpp included before <future>.");
}

static void worker_looks(const void *executor)
{
    if (is_worker)
        return;
    is_worker = true;
    static atomic_uint worker_count;
    tally_stripe = worker_count++ % TALLY_STRIPES;
    spr_self_as(ROLE_WORKER);
    struct spr_thread *thread = taskflow_thread();
    if (!thread)
        return;
    spr_pause(thread, 0, PAUSE_WAIT);
    visit.is_idle = true;
    char name[32];
    int length = snprintf(name, sizeof name, "executor %u", cell_of(executor, AS_PARENT)->site);
    spr_emit(thread, EVENT_EXECUTOR, spr_text(thread, name, (size_t)length));
}

/* Stealing is the runtime's cost, until it has failed so often that the worker yields. */
static void worker_yields(void)
{
    struct spr_thread *thread = spr_current;
    if (thread && thread->in_runtime && !visit.is_idle) {
        spr_pause(thread, 0, PAUSE_WAIT);
        visit.is_idle = true;
    }
}

static bool pause_task(bool waits)
{
    struct spr_thread *thread = spr_current;
    if (!thread || thread->in_runtime)
        return true;
    spr_pause(thread, 0, waits ? PAUSE_WAIT : PAUSE_RUNTIME);
    return false;
}

static void proceed(bool was_paused)
{
    if (!was_paused && spr_current)
        spr_continue(spr_current, EVENT_CONTINUE);
}

static void proceed_after(bool was_paused, const void *signalled)
{
    proceed(was_paused);
    /* A worker's own task must not wait, or all that it later creates would seem to. */
    if (spr_current && (!was_paused || visit.is_open))
        spr_await(spr_current, signal_key(signalled), AWAIT_OBSERVE);
}

static void signal_waiters(const void *key, bool replaces)
{
    struct spr_thread *thread = spr_current;
    if (thread) {
        cut_if_working(thread);
        spr_signal(thread, signal_key(key), replaces ? SIGNAL_REPLACE : SIGNAL_ADD);
    }
}

static void left_executor(const void *executor)
{
    if (!visit.is_open || !spr_current->in_runtime)
        return;
    signal_waiters(executor, false);
    visit.is_done = true;
}

static struct cell *new_node(const void *counter, struct node_site site)
{
    struct cell *cell = cell_of(counter, AS_NODE);
    cell->task = 0;
    cell->task_is_object = false;
    cell->site = site.id;
    cell->is_algorithm = site.is_algorithm;
    cell_gather(NULL, cell);
    return cell;
}

static void emplaced(const void *counter, const struct sp_taskflow_origin *origin)
{
    struct spr_thread *thread = taskflow_thread();
    if (!thread)
        return;
    struct cell *cell = new_node(counter, site_of_origin(thread, origin));
    cell->task_is_object = spr_record_stack(thread, CONTEXT_CREATION);
    if (cell->task_is_object)
        cell->task = spr_object(thread, cell->site);
}

/* Leaves the creator as it was. */
static uint64_t create(struct spr_thread *thread, uint32_t site, unsigned flags)
{
    bool was_paused = thread->in_runtime;
    uint64_t task = spr_create(thread, site, flags | CREATE_INDEPENDENT);
    if (!was_paused)
        spr_emit_at_once(thread, (struct event){.code = EVENT_CONTINUE});
    thread->in_runtime = was_paused;
    return task;
}

/* With no hooks in the workers, a task that was created would never be seen to begin. */
static struct spr_thread *submitting_thread(void)
{
    if (executor_count)
        return taskflow_thread();
    note_unhooked_code();
    return NULL;
}

static void spawned(const struct sp_taskflow_node *node, const struct sp_taskflow_origin *origin)
{
    struct spr_thread *thread = submitting_thread();
    if (!thread)
        return;
    /* The pieces of an algorithm go by its name. */
    struct node_site site = {visit.algorithm_site, true};
    if (site.id && node->parent == visit.node) {
        emit_label(thread, visit.name, visit.name_length);
    } else {
        site = site_of_origin(thread, origin);
        emit_label(thread, node->name, node->name_length);
    }
    new_node(node->counter, site)->task =
        create(thread, site.id, CREATE_COUNTED | (site.is_algorithm ? CREATE_DIVISIBLE : 0));
}

static void depends_on(const void *counter)
{
    visit.dependence = counter;
}

static void submitted(const void *counter, const char *name, size_t name_length)
{
    struct spr_thread *thread = submitting_thread();
    if (!thread)
        return;
    uint32_t site = site_of_graphs(thread);
    emit_label(thread, name, name_length);
    cell_of(counter, AS_PARENT)->task = create(thread, site, CREATE_FAMILY);
}

static void set_up(const void *counter)
{
    struct spr_thread *thread = submitting_thread();
    if (!thread)
        return;
    /* An earlier run may have fed a branch that it did not take. */
    struct cell *cell = cell_of(counter, AS_NODE);
    cell_gather(NULL, cell);
    /* A detached subflow joins a graph that is already running, so it needs edges of its own. */
    if (visit.is_open && !thread->in_runtime) {
        if (!visit.is_launching)
            cut_if_working(thread);
        cell_feed(thread, cell);
    }
    visit.is_launching = true;
}

static uint64_t start_again(struct spr_thread *thread, uint64_t graph)
{
    if (thread->next_task == thread->task_limit)
        spr_take_task_ids(thread);
    spr_emit(thread, EVENT_GRAPH_END, graph, 1);
    return thread->next_task++;
}

static void launch(const void *parent)
{
    visit.is_launching = false;
    struct spr_thread *thread = submitting_thread();
    if (!thread)
        return;
    struct cell *cell = cell_of(parent, AS_PARENT);
    if (cell == visit.finished_cell && !cell->task) {
        cell->task = visit.finished_graph;
        visit.finished_graph = 0;
    }
    if (!cell->task)
        cell->task = create(thread, 0, CREATE_FAMILY);
    else if (visit.finished_cell)
        cell->task = start_again(thread, cell->task);
}

static void counter_raised(const void *counter)
{
    if (SPR_UNLIKELY(visit.is_launching))
        launch(counter);
}

/* A graph's counter is set to its number of sources, and that of a chosen successor to zero. */
static void counter_stored(const void *counter, size_t value)
{
    if (value) {
        launch(counter);
    } else if (visit.is_open) {
        visit.has_heir = spr_current->in_runtime && !visit.is_async;
        cut_if_working(spr_current);
        cell_feed(spr_current, cell_of(counter, AS_NODE));
    }
}

static void graph_drained(const void *counter)
{
    if (!visit.is_open)
        return;
    struct cell *cell = cell_of(counter, AS_PARENT);
    cell_gather(spr_current, cell);
    visit.drained = NULL;
    visit.finished_cell = cell;
    visit.finished_graph = cell->task;
    cell->task = 0;
}

static void graph_finished(void)
{
    if (visit.finished_graph)
        spr_emit(spr_current, EVENT_GRAPH_END, visit.finished_graph, 0);
    visit.finished_cell = NULL;
    visit.finished_graph = 0;
}

SPR_EXPORT const struct sp_taskflow_hooks taskflow_hooks __asm__(SP_TASKFLOW_HOOKS_NAME) = {
    .profiler_is_ours = profiler_is_ours,
    .executor_starts = executor_starts,
    .worker_looks = worker_looks,
    .worker_yields = worker_yields,
    .pause = pause_task,
    .proceed = proceed,
    .proceed_after = proceed_after,
    .signal = signal_waiters,
    .emplaced = emplaced,
    .spawned = spawned,
    .depends_on = depends_on,
    .submitted = submitted,
    .set_up = set_up,
    .graph_drained = graph_drained,
    .graph_finished = graph_finished,
    .left_executor = left_executor,
    .visit = visit_node,
    .code_returned = visit_code_returned,
    .visits_end = visits_end,
    .corun_begins = corun_begins,
    .corun_ends = corun_ends,
    .counter_raised = counter_raised,
    .counter_stored = counter_stored,
    .counter_read = counter_read,
    .counter_lowered = counter_lowered,
    .counter_drained = counter_drained,
    .futures_unseen = futures_unseen,
};

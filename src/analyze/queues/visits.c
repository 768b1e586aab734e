#include "analyze/queues/visits.h"

struct worker {
    uint32_t pool; /* from 1 */
    int64_t free_since_ns;
    size_t last_freed; /* where its pool's log has that, plus one */
};

struct task_state {
    uint32_t pool, visit, host; /* from 1 */
    bool has_begun;
};

struct logging {
    const struct workload *workload;
    struct pool_logs logs;
    struct worker *workers; /* by thread */
    VECTOR(struct task_state) tasks;
};

static bool is_explicit(const struct graph *graph, strand_id strand)
{
    return !graph_is_junction(graph, strand) &&
           graph->tasks.flags[graph->strands.task[strand]] & TASK_COUNTED;
}

static void form_pools(struct logging *logging)
{
    const struct trace *trace = logging->workload->trace;
    const struct graph *graph = logging->workload->graph;
    for (strand_id strand = 0; strand < graph->strands.count; strand++)
        if (is_explicit(graph, strand))
            logging->workers[graph->strands.thread[strand]].pool = 1;
    struct map by_name = {0};
    VECTOR_EACH(thread, &trace->threads) {
        struct worker *worker = &logging->workers[thread - trace->threads.items];
        if (!worker->pool && !thread->executor)
            continue;
        uint64_t key = (uint64_t)thread->process << 32 | thread->executor;
        if (!map_get(&by_name, key)) {
            vector_push(&logging->logs.pools,
                        (struct pool_log){.process = thread->process, .name = thread->executor});
            map_put(&by_name, key, (uint32_t)logging->logs.pools.count);
        }
        worker->pool = map_get(&by_name, key);
        struct pool_log *pool = &logging->logs.pools.items[worker->pool - 1];
        vector_push(&pool->hired, max_i64(thread->begin_ns, 0));
        vector_push(&pool->retired, max_i64(thread->end_ns, 0));
    }
    map_free(&by_name);
}

static void keep_busy(struct logging *logging, strand_id strand, int64_t since_ns)
{
    const struct strands *strands = &logging->workload->graph->strands;
    struct worker *worker = &logging->workers[strands->thread[strand]];
    struct pool_log *pool = &logging->logs.pools.items[worker->pool - 1];
    if (!worker->last_freed || since_ns > worker->free_since_ns) {
        vector_push(&pool->engaged, max_i64(since_ns, 0));
        vector_push(&pool->freed, 0);
        worker->last_freed = pool->freed.count;
    }
    worker->free_since_ns = max_i64(strands->end_ns[strand], worker->free_since_ns);
    pool->freed.items[worker->last_freed - 1] = worker->free_since_ns;
}

static void begin_visit(struct logging *logging, strand_id strand)
{
    const struct workload *workload = logging->workload;
    const struct strands *strands = &workload->graph->strands;
    task_id task = strands->task[strand];
    struct task_state *state = &logging->tasks.items[task];
    state->has_begun = true;
    int64_t begin_ns = strands->begin_ns[strand];
    if (workload->releasers.items[strand] == NO_ID && !workload->graph->tasks.due_ns[task]) {
        logging->logs.unseen_arrivals++;
        keep_busy(logging, strand, begin_ns);
        return;
    }
    int64_t ready_ns = workload_ready_ns(workload, strand);
    state->pool = logging->workers[strands->thread[strand]].pool;
    visit_vector *visits = &logging->logs.pools.items[state->pool - 1].visits;
    vector_push(visits, (struct visit){task, ready_ns, begin_ns, .end_ns = begin_ns});
    state->visit = (uint32_t)visits->count;
    /* A worker that is on its way to a task is no longer free. */
    keep_busy(
        logging, strand,
        max_i64(ready_ns, begin_ns - strands->lead_ns[strand] - strands->held_off_ns[strand]));
}

/* A task that was run on the spot met no queue, and is part of the visit of the one that ran it. */
static task_id host_of(const struct logging *logging, task_id task)
{
    return logging->tasks.items[task].host ? logging->tasks.items[task].host - 1 : task;
}

static void find_host(struct logging *logging, strand_id first_strand)
{
    const struct graph *graph = logging->workload->graph;
    task_id task = graph->strands.task[first_strand];
    strand_id releaser = logging->workload->releasers.items[first_strand];
    if (!(graph->tasks.flags[task] & TASK_INLINE) ||
        (releaser != NO_ID &&
         graph->strands.thread[releaser] != graph->strands.thread[first_strand]))
        return;
    task_id host =
        graph->tasks.parent[task] == NO_ID ? task : host_of(logging, graph->tasks.parent[task]);
    logging->tasks.items[task] = (struct task_state){
        .host = (graph->tasks.flags[host] & TASK_COUNTED ? host : task) + 1, .has_begun = true};
}

static void add_task_strand(struct logging *logging, strand_id strand)
{
    const struct strands *strands = &logging->workload->graph->strands;
    if (!logging->tasks.items[strands->task[strand]].has_begun)
        find_host(logging, strand);
    const struct task_state *state = &logging->tasks.items[host_of(logging, strands->task[strand])];
    bool held_its_thread = state->has_begun && !state->host && !strands->resumes[strand];
    if (state->has_begun || logging->tasks.items[strands->task[strand]].host)
        keep_busy(logging, strand, held_its_thread ? 0 : strands->begin_ns[strand]);
    else
        begin_visit(logging, strand);
    if (!state->pool)
        return;
    struct pool_log *pool = &logging->logs.pools.items[state->pool - 1];
    struct visit *visit = &pool->visits.items[state->visit - 1];
    visit->running_ns += max_i64(
        strands->end_ns[strand] - (held_its_thread ? visit->end_ns : strands->begin_ns[strand]), 0);
    visit->end_ns = max_i64(visit->end_ns, strands->end_ns[strand]);
    pool->work_ns += strands->cost[strand];
    pool->preempted_ns += graph_preempted_ns(logging->workload->graph, strand);
    pool->lock_wait_ns += strands->lock_wait_ns[strand];
}

struct pool_logs pool_logs_of(const struct workload *workload)
{
    const struct graph *graph = workload->graph;
    const struct trace *trace = workload->trace;
    struct logging logging = {.workload = workload,
                              .workers =
                                  memory_zeroed(trace->threads.count, sizeof(struct worker))};
    vector_cover(&logging.tasks, graph->tasks.count);
    form_pools(&logging);

    for (strand_id strand = 0; strand < graph->strands.count; strand++) {
        thread_id thread = graph->strands.thread[strand];
        if (is_explicit(graph, strand))
            add_task_strand(&logging, strand);
        else if (thread != NO_ID && logging.workers[thread].pool &&
                 !trace->threads.items[thread].executor)
            keep_busy(&logging, strand, graph->strands.begin_ns[strand]);
    }
    for (task_id task = 0; task < graph->tasks.count; task++)
        logging.logs.never_ran +=
            graph->tasks.flags[task] & TASK_COUNTED && !logging.tasks.items[task].has_begun;
    free(logging.workers);
    vector_free(&logging.tasks);
    return logging.logs;
}

void pool_logs_free(struct pool_logs *logs)
{
    VECTOR_EACH(pool, &logs->pools) {
        vector_free(&pool->visits);
        vector_free(&pool->hired);
        vector_free(&pool->retired);
        vector_free(&pool->engaged);
        vector_free(&pool->freed);
    }
    vector_free(&logs->pools);
}

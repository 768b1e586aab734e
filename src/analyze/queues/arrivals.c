#include "analyze/queues/arrivals.h"

enum {
    FEWEST_ARRIVALS = 16,
    /* A shorter wait for each task may be no more than the runtime's own. */
    SHORTEST_MEAN_WAIT_NS = 5000,
};

struct creator {
    task_id task;
    uint32_t children;
    int64_t first_ns, last_ns; /* of its creations */
    int64_t last_end_ns;       /* of its strands so far */
    int64_t paused_ns, blocked_ns, worked_ns;
    uint32_t waits, joins;
    bool is_starting_thread; /* which may sleep, but for nothing outside */
};

struct survey {
    const struct workload *workload;
    uint32_t *number_by_task; /* its creator, from 1 */
    VECTOR(struct creator) creators;
};

static bool is_submitted(const struct tasks *tasks, task_id task)
{
    return tasks->parent[task] != NO_ID && tasks->due_ns[task] &&
           tasks->flags[task] & (TASK_COUNTED | TASK_THREAD);
}

static void find_creators(struct survey *survey)
{
    const struct tasks *tasks = &survey->workload->graph->tasks;
    uint32_t *numbers = survey->number_by_task;
    for (task_id task = 0; task < tasks->count; task++)
        if (is_submitted(tasks, task))
            numbers[tasks->parent[task]]++;
    for (task_id task = 0; task < tasks->count; task++) {
        uint32_t children = numbers[task];
        if (children >= FEWEST_ARRIVALS)
            vector_push(&survey->creators, (struct creator){task, children, .first_ns = INT64_MAX});
        if (children)
            numbers[task] = children >= FEWEST_ARRIVALS ? (uint32_t)survey->creators.count : 0;
        uint32_t parent = is_submitted(tasks, task) ? numbers[tasks->parent[task]] : 0;
        if (!parent || !survey->creators.items)
            continue;
        struct creator *creator = &survey->creators.items[parent - 1];
        creator->first_ns = min_i64(creator->first_ns, tasks->due_ns[task]);
        creator->last_ns = max_i64(creator->last_ns, tasks->due_ns[task]);
    }
}

static bool follows_another_task(const struct graph *graph, strand_id strand)
{
    struct strand_list predecessors = graph_predecessors(graph, strand);
    VECTOR_EACH(earlier, &predecessors)
        if (graph->strands.task[*earlier] != graph->strands.task[strand])
            return true;
    return false;
}

static void add_strand(const struct workload *workload, struct creator *creator, strand_id strand)
{
    const struct graph *graph = workload->graph;
    const struct strands *strands = &graph->strands;
    int64_t gap_ns = creator->is_starting_thread
                         ? 0
                         : min_i64(strands->begin_ns[strand], creator->last_ns) -
                               max_i64(creator->last_end_ns, creator->first_ns);
    site_id to = graph->stretches.items[strands->stretch[strand]].to;
    creator->is_starting_thread = to && workload->site_flags.items[to] & TASK_THREAD;
    creator->last_end_ns = strands->end_ns[strand];
    if (strands->end_ns[strand] <= creator->first_ns)
        return;
    int64_t waited_before_ns = creator->paused_ns + creator->blocked_ns;
    if (follows_another_task(graph, strand))
        creator->joins += strands->begin_ns[strand] <= creator->last_ns;
    else
        creator->paused_ns +=
            max_i64(gap_ns - strands->lead_ns[strand] - strands->held_off_ns[strand] -
                        strands->lock_wait_ns[strand],
                    0);
    if (strands->end_ns[strand] <= creator->last_ns) {
        creator->blocked_ns += strands->blocked_ns[strand];
        creator->worked_ns += strands->cost[strand];
    }
    creator->waits +=
        creator->paused_ns + creator->blocked_ns - waited_before_ns >= SHORTEST_MEAN_WAIT_NS;
}

static bool mostly_waits(const struct creator *creator)
{
    int64_t waited_ns = creator->paused_ns + creator->blocked_ns;
    return waited_ns > creator->worked_ns && waited_ns / creator->children >= SHORTEST_MEAN_WAIT_NS;
}

static uint8_t *mark_gateways(const struct survey *survey)
{
    const struct tasks *tasks = &survey->workload->graph->tasks;
    size_t waiting_threads = 0;
    VECTOR_EACH(creator, &survey->creators)
        waiting_threads += mostly_waits(creator) && tasks->flags[creator->task] & TASK_THREAD;
    uint8_t *origins = NULL;
    VECTOR_EACH(creator, &survey->creators) {
        bool serves_a_client = waiting_threads > 1 && creator->joins >= creator->children / 2;
        if (!mostly_waits(creator) || (creator->joins > creator->waits / 2 && !serves_a_client))
            continue;
        origins = origins ? origins : memory_zeroed(tasks->count, 1);
        origins[creator->task] = creator->blocked_ns > creator->paused_ns ? ORIGIN_BLOCKED_GATEWAY
                                                                          : ORIGIN_PAUSED_GATEWAY;
    }
    return origins;
}

uint8_t *origins_of(const struct workload *workload)
{
    const struct graph *graph = workload->graph;
    struct survey survey = {workload,
                            .number_by_task = memory_zeroed(graph->tasks.count, sizeof(uint32_t))};
    find_creators(&survey);
    for (strand_id strand = 0; survey.creators.count && strand < graph->strands.count; strand++) {
        uint32_t number = graph_is_junction(graph, strand)
                              ? 0
                              : survey.number_by_task[graph->strands.task[strand]];
        if (number)
            add_strand(workload, &survey.creators.items[number - 1], strand);
    }
    uint8_t *origins = mark_gateways(&survey);
    for (task_id task = 0; origins && task < graph->tasks.count; task++)
        if (!origins[task] && graph->tasks.parent[task] != NO_ID)
            origins[task] = origins[graph->tasks.parent[task]];
    free(survey.number_by_task);
    vector_free(&survey.creators);
    return origins;
}

#include "analyze/workload.h"

#include "base/numbers.h"

enum {
    /* No runtime takes longer to hand over one strand: the rest was spinning. */
    LONGEST_HANDOVER_NS = 200000,
    /* What one takes at most when no thread has to be started or woken. */
    USUAL_HANDOVER_NS = 5000,
};

struct depths {
    int64_t plain, firm, burdened;
};

struct survey {
    struct workload *workload;
    VECTOR(struct depths) depths;
    int64_t *free_since_ns; /* by thread */
    int64_t first_begin_ns, last_end_ns;
    string_id yield_type; /* 0 if no site has it */
};

static void find_codes(struct workload *workload)
{
    struct map by_ends = {0};
    const struct stretch *stretches = workload->graph->stretches.items;
    for (stretch_id id = 0; id < workload->graph->stretches.count; id++) {
        uint64_t key = (uint64_t)stretches[id].from << 32 | stretches[id].to;
        stretch_id first = map_get(&by_ends, key);
        if (first && stretches[first].region != stretches[id].region)
            first = 0;
        if (!first && stretches[id].from && stretches[id].to)
            map_put(&by_ends, key, id);
        vector_push(&workload->codes, first ? first : id);
    }
    map_free(&by_ends);
    vector_cover(&workload->work_by_code, workload->codes.count);
}

static void gather_site_flags(struct workload *workload)
{
    const struct tasks *tasks = &workload->graph->tasks;
    vector_cover(&workload->site_flags, workload->trace->sites.count);
    for (task_id task = 0; task < tasks->count; task++)
        workload->site_flags.items[tasks->site[task]] |= tasks->flags[task];
}

/* A member that waits for another within a loop is in its ordered part. */
static bool splits(const struct workload *workload, strand_id strand)
{
    const struct strands *strands = &workload->graph->strands;
    const struct division *division = &workload->divisions.items[strands->division[strand]];
    struct strand_list predecessors = graph_predecessors(workload->graph, strand);
    VECTOR_EACH(earlier, &predecessors)
        if (division->has_loop && strands->division[*earlier] == strands->division[strand] &&
            strands->thread[*earlier] != strands->thread[strand])
            return false;
    return division_splits(division);
}

static uint8_t traits_of(const struct workload *workload, strand_id strand)
{
    const struct graph *graph = workload->graph;
    if (graph_is_junction(graph, strand))
        return TRAIT_JUNCTION;
    return (graph->strands.division[strand] && splits(workload, strand) ? TRAIT_SPLITS : 0) |
           (graph->tasks.flags[graph->strands.task[strand]] & TASK_THREAD ? TRAIT_THREAD : 0) |
           (graph->strands.blocked_ns[strand] && !workload->trace->metric ? TRAIT_BLOCKS : 0);
}

/* Returns the depths that it starts at. */
static struct depths follow_predecessors(struct survey *survey, strand_id strand)
{
    struct workload *workload = survey->workload;
    const int64_t *end_ns = workload->graph->strands.end_ns;
    struct depths depths = {0};
    strand_id last = NO_ID;
    struct strand_list predecessors = graph_predecessors(workload->graph, strand);
    VECTOR_EACH(earlier, &predecessors) {
        const struct depths *before = &survey->depths.items[*earlier];
        depths.plain = max_i64(depths.plain, before->plain);
        depths.firm = max_i64(depths.firm, before->firm);
        depths.burdened = max_i64(depths.burdened, before->burdened);
        if (last == NO_ID || end_ns[*earlier] >= end_ns[last])
            last = *earlier;
    }
    if (last != NO_ID && workload->traits.items[last] & TRAIT_JUNCTION)
        last = workload->releasers.items[last];
    workload->releasers.items[strand] = last;
    return depths;
}

/* A thread that polls by yielding is ready all along, though what it waits for is not. */
static bool follows_yield(const struct survey *survey, strand_id strand)
{
    const struct workload *workload = survey->workload;
    return survey->yield_type &&
           workload->trace->sites.items[graph_stretch(workload->graph, strand)->from].type ==
               survey->yield_type;
}

/* The part of its lead that came after it was ready. If its thread was off the CPU in between,
 * that part is known only between two bounds, and the upper one may be nearly all spinning. */
static int64_t scheduling_cost(struct survey *survey, strand_id strand)
{
    const struct workload *workload = survey->workload;
    const struct strands *strands = &workload->graph->strands;
    if (graph_is_junction(workload->graph, strand) || workload->trace->metric)
        return 0;
    int64_t free_ns = survey->free_since_ns[strands->thread[strand]];
    survey->free_since_ns[strands->thread[strand]] = strands->end_ns[strand];
    strand_id releaser = workload->releasers.items[strand];
    if (releaser == NO_ID || follows_yield(survey, strand))
        return 0;
    int64_t ready_ns = strands->end_ns[releaser];
    int64_t most_ns = min_i64(strands->lead_ns[strand], strands->begin_ns[strand] - ready_ns);
    int64_t least_ns = strands->lead_ns[strand] - max_i64(ready_ns - free_ns, 0);
    int64_t cost_ns = min_i64(most_ns, max_i64(least_ns, USUAL_HANDOVER_NS));
    return max_i64(min_i64(cost_ns, LONGEST_HANDOVER_NS), 0);
}

static void add_strand(struct survey *survey, strand_id strand)
{
    struct workload *workload = survey->workload;
    const struct strands *strands = &workload->graph->strands;
    uint8_t traits = workload->traits.items[strand] = traits_of(workload, strand);
    struct depths depths = follow_predecessors(survey, strand);
    int64_t cost = strands->cost[strand];
    int64_t scheduling_ns = scheduling_cost(survey, strand);
    int64_t burden = cost + scheduling_ns + workload_blocked_ns(workload, strand);
    workload->scheduling_ns.items[strand] = (uint32_t)scheduling_ns;

    depths.plain += cost;
    depths.burdened += burden;
    if (traits & TRAIT_SPLITS) {
        workload->split_work += cost;
        if (workload->divisions.items[strands->division[strand]].kind == DIVISION_ASSUMED)
            workload->assumed_work += cost;
    } else {
        depths.firm += cost;
    }
    survey->depths.items[strand] = depths;
    workload->work += cost;
    workload->work_by_code.items[workload_code(workload, strand)] += cost;
    workload->burden += burden;
    workload->span = max_i64(workload->span, depths.plain);
    workload->firm_span = max_i64(workload->firm_span, depths.firm);
    workload->burdened_span = max_i64(workload->burdened_span, depths.burdened);
    workload->scheduling_total_ns += scheduling_ns;
    survey->first_begin_ns = min_i64(survey->first_begin_ns, strands->begin_ns[strand]);
    survey->last_end_ns = max_i64(survey->last_end_ns, strands->end_ns[strand]);
}

static void mark_lock_holders(struct workload *workload)
{
    workload->locks = lock_totals_of(workload->graph, &workload->divisions);
    const struct lock_totals *totals = &workload->locks;
    for (size_t use = 0; use < totals->lock_by_use.count; use++)
        if (totals->locks.items[totals->lock_by_use.items[use]].is_shared)
            workload->traits.items[workload->graph->locks.items[use].strand] |= TRAIT_LOCKS;
}

struct workload workload_of(const struct trace *trace, const struct graph *graph)
{
    struct workload workload = {trace, graph, .divisions = divisions_of(trace, graph),
                                .onlookers = onlookers_of(trace, graph)};
    struct survey survey = {.workload = &workload,
                            .first_begin_ns = trace->elapsed_ns,
                            .yield_type = string_find(&trace->strings, "yield")};
    survey.free_since_ns = memory_zeroed(trace->threads.count, sizeof(int64_t));
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        survey.free_since_ns[thread] = trace->threads.items[thread].begin_ns;
    size_t count = graph->strands.count;
    vector_prepare(&survey.depths, count);
    vector_reserve(&workload.traits, count);
    vector_prepare(&workload.scheduling_ns, count);
    vector_prepare(&workload.releasers, count);
    find_codes(&workload);
    gather_site_flags(&workload);
    for (strand_id strand = 0; strand < count; strand++)
        add_strand(&survey, strand);
    vector_free(&survey.depths);
    free(survey.free_since_ns);

    if (!trace->metric) {
        mark_lock_holders(&workload);
        workload.outside_ns =
            max_i64(trace->elapsed_ns - (survey.last_end_ns - survey.first_begin_ns), 0);
        workload.task_cost_ns =
            min_i64(workload.scheduling_total_ns / max_i64((int64_t)graph->tasks.count, 1),
                    USUAL_HANDOVER_NS);
    }
    return workload;
}

void workload_free(struct workload *workload)
{
    vector_free(&workload->divisions);
    lock_totals_free(&workload->locks);
    vector_free(&workload->onlookers.waited_ns);
    vector_free(&workload->traits);
    vector_free(&workload->scheduling_ns);
    vector_free(&workload->releasers);
    vector_free(&workload->codes);
    vector_free(&workload->work_by_code);
    vector_free(&workload->site_flags);
}

cost_vector workload_new_costs(const struct workload *workload)
{
    cost_vector costs = {0};
    vector_cover(&costs, workload->graph->strands.count);
    return costs;
}

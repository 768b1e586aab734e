#include "analyze/divisions.h"

#include "base/numbers.h"

static const double NEARLY_ALL = 0.95;

/* One thread's part of a division. */
struct lanes {
    struct map by_key;
    VECTOR(int64_t) work;
};

static void add_to_lane(struct lanes *lanes, struct division *division, uint64_t key, int64_t cost)
{
    uint32_t lane = map_get(&lanes->by_key, key);
    if (!lane) {
        vector_push(&lanes->work, 0);
        lane = (uint32_t)lanes->work.count;
        map_put(&lanes->by_key, key, lane);
        division->threads++;
    }
    lanes->work.items[lane - 1] += cost;
    division->heaviest = max_i64(division->heaviest, lanes->work.items[lane - 1]);
}

static enum division_kind kind_of(const struct division *division)
{
    if (division->threads == 1 && division->is_team && !division->has_loop)
        return division->kind;
    bool lopsided = division->is_team && division->threads > 1 &&
                    ratio(division->heaviest, division->work) >= NEARLY_ALL;
    return lopsided ? DIVISION_LOPSIDED : DIVISION_SPLITS;
}

division_vector divisions_of(const struct trace *trace, const struct graph *graph)
{
    uint32_t *threads_by_process = memory_zeroed(trace->processes.count, sizeof(uint32_t));
    VECTOR_EACH(thread, &trace->threads)
        threads_by_process[thread->process] += !thread->is_service;

    const struct strands *strands = &graph->strands;
    division_vector divisions = {0};
    struct lanes lanes = {0};
    for (strand_id strand = 0; strand < strands->count; strand++) {
        uint32_t id = strands->division[strand];
        if (!id)
            continue;
        vector_cover(&divisions, id);
        struct division *division = &divisions.items[id];
        thread_id thread = strands->thread[strand];
        unsigned flags = graph->tasks.flags[strands->task[strand]];
        division->is_team |= flags == TASK_MEMBER || flags == TASK_LOOP;
        division->has_loop |= flags == TASK_LOOP;
        /* This stands if no other thread joins in. */
        division->kind = threads_by_process[trace->threads.items[thread].process] > 1
                             ? DIVISION_ALONE
                             : DIVISION_ASSUMED;
        division->work += strands->cost[strand];
        if (strands->cost[strand] >= division->longest) {
            division->longest = strands->cost[strand];
            division->stretch = strands->stretch[strand];
        }
        add_to_lane(&lanes, division, (uint64_t)id << 32 | thread, strands->cost[strand]);
    }
    VECTOR_EACH(division, &divisions) {
        division->kind = kind_of(division);
        if (!division->is_team)
            division->heaviest = division->longest;
    }
    free(threads_by_process);
    map_free(&lanes.by_key);
    vector_free(&lanes.work);
    return divisions;
}

double division_imbalance(const struct division *division, uint32_t cores)
{
    double threads = division->threads;
    double excess = ratio(division->heaviest, division->work) * threads - 1;
    return threads > 1 && excess > 0 ? 1 + excess * (1 - 1.0 / cores) / (1 - 1 / threads) : 1;
}

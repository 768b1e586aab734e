#include "analyze/slice_costs.h"

static void add_strand(int64_t *costs, size_t slice_count, const struct graph *graph,
                       strand_id strand)
{
    slice_id slice = graph->strands.slice[strand];
    costs[slice < slice_count ? slice : slice_count] += graph->strands.cost[strand];
}

int64_t *slice_costs(const struct graph *graph, size_t slice_count)
{
    int64_t *costs = memory_zeroed(slice_count + 1, sizeof *costs);
    for (strand_id strand = 0; strand < graph->strands.count; strand++)
        add_strand(costs, slice_count, graph, strand);
    return costs;
}

int64_t *slice_critical_costs(const struct graph *graph, size_t slice_count)
{
    int64_t *costs = memory_zeroed(slice_count + 1, sizeof *costs);
    strand_vector path = graph_critical_path(graph, graph->strands.cost);
    VECTOR_EACH(strand, &path)
        add_strand(costs, slice_count, graph, *strand);
    vector_free(&path);
    return costs;
}

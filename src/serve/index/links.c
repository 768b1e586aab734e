#include "serve/index/links.h"

static struct intervals strand_intervals(const struct graph *graph)
{
    return (struct intervals){.begin_ns = graph->strands.begin_ns,
                              .end_ns = graph->strands.end_ns,
                              .key = graph->strands.stretch,
                              .key_count = graph->stretches.count};
}

static struct interval_index index_strands(const struct graph *graph, const struct rows *rows,
                                           const strand_id *strands, size_t count)
{
    return interval_index_of(strand_intervals(graph),
                             &(struct row_members){strands, count, (uint32_t)rows->rows.count,
                                                   graph->strands.thread, rows->by_thread.items});
}

static void index_path(struct links *links, const struct trace *trace, const struct graph *graph,
                       const struct rows *rows)
{
    links->path = graph_critical_path(graph, graph->strands.cost);
    links->critical = index_strands(graph, rows, links->path.items, links->path.count);
    vector_cover(&links->critical_by_slice, (slice_id)trace->slices.count);
    VECTOR_EACH(strand, &links->path)
        if (graph->strands.slice[*strand] != NO_ID)
            links->critical_by_slice.items[graph->strands.slice[*strand]] +=
                graph->strands.cost[*strand];
}

static void list_flow(struct flow_lists *lists, slice_id slice, size_t flow)
{
    lists->next.items[flow] = lists->first.items[slice];
    lists->first.items[slice] = (uint32_t)flow + 1;
}

static int by_arrival(const void *left, const void *right, void *context)
{
    const struct flow *flows = context;
    return COMPARE(flows[*(const uint32_t *)left].to_ns, flows[*(const uint32_t *)right].to_ns);
}

static process_id process_of(const struct trace *trace, slice_id slice)
{
    return trace->threads.items[trace->slices.thread[slice]].process;
}

static void index_flows(struct links *links, const struct trace *trace, const struct graph *graph)
{
    links->flows = flows_of(graph);
    vector_cover(&links->into.first, trace->slices.count);
    vector_cover(&links->out_of.first, trace->slices.count);
    vector_cover(&links->into.next, links->flows.count);
    vector_cover(&links->out_of.next, links->flows.count);
    for (size_t index = links->flows.count; index--;) {
        const struct flow *flow = &links->flows.items[index];
        if (trace->slices.kind[flow->from] == SLICE_WITHDRAWN ||
            trace->slices.kind[flow->to] == SLICE_WITHDRAWN)
            continue;
        list_flow(&links->into, flow->to, index);
        list_flow(&links->out_of, flow->from, index);
        if (trace->processes.count > 1 &&
            process_of(trace, flow->from) != process_of(trace, flow->to))
            vector_push(&links->messages, (uint32_t)index);
    }
    if (links->messages.count)
        qsort_r(links->messages.items, links->messages.count, sizeof(uint32_t), by_arrival,
                links->flows.items);
}

static int64_t length_ns(const struct strands *strands, strand_id strand)
{
    return strands->end_ns[strand] - strands->begin_ns[strand];
}

static void survey_strands(struct links *links, const struct trace *trace,
                           const struct graph *graph)
{
    const struct strands *strands = &graph->strands;
    links->running = census_start(trace->elapsed_ns, strands->count);
    links->ready = census_start(trace->elapsed_ns, strands->count);
    vector_cover(&links->longest_by_stretch, graph->stretches.count);
    for (strand_id strand = 0; strand < strands->count; strand++) {
        if (graph_is_junction(graph, strand))
            continue;
        uint32_t *longest = &links->longest_by_stretch.items[strands->stretch[strand]];
        if (!*longest || length_ns(strands, strand) > length_ns(strands, *longest - 1))
            *longest = strand + 1;

        census_add(&links->running, strands->begin_ns[strand], strands->end_ns[strand]);
        struct strand_list predecessors = graph_predecessors(graph, strand);
        int64_t ready_ns = predecessors.count ? 0 : strands->begin_ns[strand];
        VECTOR_EACH(earlier, &predecessors)
            ready_ns = max_i64(ready_ns, strands->end_ns[*earlier]);
        census_add(&links->ready, ready_ns,
                   strands->begin_ns[strand] - strands->lock_wait_ns[strand]);
    }
    census_finish(&links->running);
    census_finish(&links->ready);
}

/* A thread runs whenever it is in a slice. */
static struct census count_busy_threads(const struct trace *trace)
{
    const struct slices *slices = &trace->slices;
    struct census census = census_start(trace->elapsed_ns, slices->count);
    int64_t *counted_until_ns = memory_zeroed(trace->threads.count, sizeof(int64_t));
    for (slice_id slice = 0; slice < slices->count; slice++) {
        thread_id thread = slices->thread[slice];
        int64_t end_ns = slices->begin_ns[slice] + slices->duration_ns[slice];
        if (end_ns <= counted_until_ns[thread] || slices->kind[slice] == SLICE_ASYNC ||
            trace->threads.items[thread].is_service)
            continue;
        census_add(&census, max_i64(slices->begin_ns[slice], counted_until_ns[thread]), end_ns);
        counted_until_ns[thread] = end_ns;
    }
    free(counted_until_ns);
    census_finish(&census);
    return census;
}

struct links links_of(const struct trace *trace, const struct graph *graph,
                      const struct timeline *timeline)
{
    if (!trace->has_graph)
        return (struct links){.running = count_busy_threads(trace)};
    struct links links = {.strands =
                              index_strands(graph, &timeline->rows, NULL, graph->strands.count)};
    index_path(&links, trace, graph, &timeline->rows);
    index_flows(&links, trace, graph);
    survey_strands(&links, trace, graph);
    return links;
}

void links_attach(struct links *links, const struct graph *graph)
{
    links->strands.source = links->critical.source = strand_intervals(graph);
}

void links_archive(struct archive *archive, void *structure)
{
    struct links *links = structure;
    interval_index_archive(archive, &links->strands);
    interval_index_archive(archive, &links->critical);
    archive_vector(archive, &links->path);
    archive_vector(archive, &links->critical_by_slice);
    archive_vector(archive, &links->longest_by_stretch);
    archive_vector(archive, &links->flows);
    archive_vector(archive, &links->into.first);
    archive_vector(archive, &links->into.next);
    archive_vector(archive, &links->out_of.first);
    archive_vector(archive, &links->out_of.next);
    archive_vector(archive, &links->messages);
    census_archive(archive, &links->running);
    census_archive(archive, &links->ready);
}

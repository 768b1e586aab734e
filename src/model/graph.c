#include "model/graph.h"

#include "base/numbers.h"

DEFINE_COLUMNS(strands, STRAND_COLUMNS);
DEFINE_COLUMNS(tasks, TASK_COLUMNS);

void graph_archive(struct archive *archive, struct graph *graph)
{
    strands_archive(archive, &graph->strands);
    archive_vector(archive, &graph->predecessors);
    tasks_archive(archive, &graph->tasks);
    archive_vector(archive, &graph->stretches);
    archive_vector(archive, &graph->locks);
}

void graph_free(struct graph *graph)
{
    graph_archive(ARCHIVE_FREEING, graph);
}

int64_t graph_depths(const struct graph *graph, const int64_t *costs, int64_t *depths)
{
    int64_t span = 0;
    for (strand_id strand = 0; strand < graph->strands.count; strand++) {
        int64_t before = 0;
        struct strand_list predecessors = graph_predecessors(graph, strand);
        VECTOR_EACH(earlier, &predecessors)
            before = max_i64(before, depths[*earlier]);
        depths[strand] = before + costs[strand];
        span = max_i64(span, depths[strand]);
    }
    return span;
}

static strand_id deepest_predecessor(const struct graph *graph, const int64_t *depths,
                                     strand_id strand)
{
    strand_id deepest = NO_ID;
    struct strand_list predecessors = graph_predecessors(graph, strand);
    VECTOR_EACH(earlier, &predecessors) {
        if (deepest == NO_ID || depths[*earlier] > depths[deepest])
            deepest = *earlier;
    }
    return deepest;
}

strand_vector graph_deepest_path(const struct graph *graph, const int64_t *depths)
{
    strand_id last = NO_ID;
    for (strand_id strand = 0; strand < graph->strands.count; strand++)
        if (last == NO_ID || depths[strand] > depths[last])
            last = strand;

    strand_vector path = {0};
    for (strand_id strand = last; strand != NO_ID;
         strand = deepest_predecessor(graph, depths, strand))
        if (!graph_is_junction(graph, strand))
            vector_push(&path, strand);
    for (size_t i = 0; i < path.count / 2; i++) {
        strand_id swapped = path.items[i];
        path.items[i] = path.items[path.count - 1 - i];
        path.items[path.count - 1 - i] = swapped;
    }
    return path;
}

strand_vector graph_critical_path(const struct graph *graph, const int64_t *costs)
{
    VECTOR(int64_t) depths = {0};
    vector_prepare(&depths, graph->strands.count);
    graph_depths(graph, costs, depths.items);
    strand_vector path = graph_deepest_path(graph, depths.items);
    vector_free(&depths);
    return path;
}

struct strand graph_strand(const struct graph *graph, strand_id id, int64_t cost)
{
    const struct strands *strands = &graph->strands;
    return (struct strand){.task = strands->task[id] + 1,
                           .thread = strands->thread[id],
                           .from = graph_stretch(graph, id)->from,
                           .to = graph_stretch(graph, id)->to,
                           .slice = strands->slice[id],
                           .region = graph_stretch(graph, id)->region,
                           .division = strands->division[id],
                           .cost = cost,
                           .begin_ns = strands->begin_ns[id],
                           .end_ns = strands->end_ns[id],
                           .blocked_ns = strands->blocked_ns[id],
                           .lead_ns = strands->lead_ns[id],
                           .lock_wait_ns = strands->lock_wait_ns[id],
                           .held_off_ns = strands->held_off_ns[id],
                           .resumes = strands->resumes[id]};
}

/* A task's handle and a strand's point are its id plus one, which makes NO_ID handle 0. */
void graph_feed(const struct graph *graph, const int64_t *costs, struct graph_sink *sink)
{
    const struct tasks *tasks = &graph->tasks;
    for (task_id task = 0; task < tasks->count; task++)
        sink->task_created(sink,
                           &(struct new_task){task + 1, tasks->parent[task] + 1, tasks->site[task],
                                              tasks->flags[task], tasks->due_ns[task]});
    size_t lock = 0;
    for (strand_id id = 0; id < graph->strands.count; id++) {
        struct strand_list predecessors = graph_predecessors(graph, id);
        VECTOR_EACH(earlier, &predecessors)
            sink->follow(sink, id + 1, *earlier + 1);
        if (graph_is_junction(graph, id))
            continue;
        struct strand strand = graph_strand(graph, id, costs[id]);
        sink->strand(sink, &strand, id + 1);
        for (; lock < graph->locks.count && graph->locks.items[lock].strand == id; lock++)
            if (sink->lock_used)
                sink->lock_used(sink, &graph->locks.items[lock].use);
    }
    for (task_id task = 0; task < tasks->count; task++)
        sink->task_ended(sink, task + 1);
}

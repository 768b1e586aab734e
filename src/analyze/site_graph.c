#include "analyze/site_graph.h"

#include "base/map.h"

struct collector {
    const struct graph *graph;
    site_edge_vector edges;
    struct map spawn_edges, dependence_edges;
    struct map opened_junctions; /* with the site that they were opened for */
    strand_vector to_visit;
};

static struct site_edge *edge_for(struct collector *collector, struct map *known, site_id from,
                                  site_id to)
{
    uint64_t key = (uint64_t)from << 32 | to;
    if (!map_get(known, key)) {
        vector_push(&collector->edges, (struct site_edge){from, to, 0});
        map_put(known, key, (uint32_t)collector->edges.count);
    }
    return &collector->edges.items[map_get(known, key) - 1];
}

/* A task's first strand follows its creator, and whatever else it depends on. */
static void add_dependences(struct collector *collector, strand_id first)
{
    const struct graph *graph = collector->graph;
    task_id task = graph->strands.task[first];
    site_id site = graph->tasks.site[task];
    vector_push(&collector->to_visit, first);
    while (collector->to_visit.count) {
        struct strand_list predecessors =
            graph_predecessors(graph, vector_pop(&collector->to_visit));
        VECTOR_EACH(earlier, &predecessors) {
            uint64_t key = (uint64_t)*earlier << 32 | site;
            if (!graph_is_junction(graph, *earlier)) {
                if (graph->strands.task[*earlier] != graph->tasks.parent[task])
                    edge_for(collector, &collector->dependence_edges,
                             graph_stretch(graph, *earlier)->site, site);
            } else if (!map_get(&collector->opened_junctions, key)) {
                map_put(&collector->opened_junctions, key, 1);
                vector_push(&collector->to_visit, *earlier);
            }
        }
    }
}

site_edge_vector site_edges_of(const struct graph *graph)
{
    struct collector collector = {.graph = graph};
    const struct tasks *tasks = &graph->tasks;
    for (task_id task = 0; task < tasks->count; task++) {
        if (tasks->parent[task] == NO_ID)
            continue;
        site_id from = tasks->site[tasks->parent[task]];
        /* A team and its members, or a combined loop, are one construct. */
        if (from != tasks->site[task] || !(tasks->flags[task] & (TASK_MEMBER | TASK_LOOP)))
            edge_for(&collector, &collector.spawn_edges, from, tasks->site[task])->spawns++;
    }

    bool *has_started = memory_zeroed(tasks->count, sizeof(bool));
    for (strand_id strand = 0; strand < graph->strands.count; strand++) {
        task_id task = graph->strands.task[strand];
        if (task == NO_ID || has_started[task] || tasks->flags[task] & (TASK_MEMBER | TASK_LOOP))
            continue;
        has_started[task] = true;
        add_dependences(&collector, strand);
    }
    free(has_started);
    map_free(&collector.spawn_edges);
    map_free(&collector.dependence_edges);
    map_free(&collector.opened_junctions);
    vector_free(&collector.to_visit);
    return collector.edges;
}

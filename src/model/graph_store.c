#include "model/graph_store.h"

#include "base/map.h"
#include "base/numbers.h"
#include "base/pool.h"

/* A point is a list of strands. */
struct member {
    strand_id strand;
    uint32_t next;
};

struct point {
    uint32_t first, last;
};

struct store {
    struct graph_sink sink;
    struct graph graph;
    VECTOR(struct point) points;
    POOL(struct member) members;
    VECTOR(task_id) task_by_handle;
    struct map stretch_by_hash;   /* holds the id plus one */
    VECTOR(stretch_id) came_next; /* by stretch, the last time that it was met */
    stretch_id last_stretch;
    strand_id last_strand;
};

static void on_task_created(struct graph_sink *sink, const struct new_task *task)
{
    struct store *store = (struct store *)sink;
    struct tasks *tasks = &store->graph.tasks;
    task_id id = tasks_add(tasks);
    vector_cover(&store->task_by_handle, task->handle);
    tasks->parent[id] = task->parent ? store->task_by_handle.items[task->parent] : NO_ID;
    tasks->site[id] = task->site;
    tasks->flags[id] = (uint8_t)task->flags;
    if (task->due_ns)
        tasks->due_ns[id] = task->due_ns;
    store->task_by_handle.items[task->handle] = id;
}

static void on_task_ended(struct graph_sink *sink, task_handle task)
{
    (void)sink;
    (void)task;
}

static void on_task_uncounted(struct graph_sink *sink, task_handle task)
{
    struct store *store = (struct store *)sink;
    store->graph.tasks.flags[store->task_by_handle.items[task]] &= (uint8_t)~TASK_COUNTED;
}

static stretch_id intern_stretch(struct store *store, struct stretch stretch)
{
    uint64_t key = ((uint64_t)stretch.from << 32 | stretch.to) +
                   ((uint64_t)stretch.region << 32 | stretch.site) * HASH_GOLDEN;
    for (uint32_t found; (found = map_get(&store->stretch_by_hash, key)); key++)
        if (memcmp(&store->graph.stretches.items[found - 1], &stretch, sizeof stretch) == 0)
            return found - 1;
    vector_push(&store->graph.stretches, stretch);
    map_put(&store->stretch_by_hash, key, (uint32_t)store->graph.stretches.count);
    return (stretch_id)store->graph.stretches.count - 1;
}

/* Code tends to run in the same order as before, and a guess is cheaper than a look-up. */
static stretch_id next_stretch(struct store *store, struct stretch stretch)
{
    vector_cover(&store->came_next, store->last_stretch);
    stretch_id *guess = &store->came_next.items[store->last_stretch];
    if (memcmp(&store->graph.stretches.items[*guess], &stretch, sizeof stretch) != 0)
        *guess = intern_stretch(store, stretch);
    return store->last_stretch = *guess;
}

static void splice(struct store *store, struct point *point, struct point tail)
{
    if (point->first)
        store->members.items[point->last].next = tail.first;
    else
        point->first = tail.first;
    point->last = tail.last;
}

static void add_member(struct store *store, struct point *point, strand_id strand)
{
    uint32_t member = pool_take(&store->members);
    store->members.items[member] = (struct member){strand, 0};
    splice(store, point, (struct point){member, member});
}

/* The new strand follows the point's strands, and takes their place. */
static inline strand_id add_strand(struct store *store, struct point *point)
{
    struct graph *graph = &store->graph;
    strand_id id = strands_add(&graph->strands);
    for (uint32_t member = point->first; member; member = store->members.items[member].next) {
        vector_push(&graph->predecessors, store->members.items[member].strand);
        if (member != point->first)
            pool_return(&store->members, member);
    }
    graph->strands.edges_end[id] = (uint32_t)graph->predecessors.count;
    if (point->first) {
        store->members.items[point->first] = (struct member){id, 0};
        point->last = point->first;
    } else {
        add_member(store, point, id);
    }
    return id;
}

static void on_strand(struct graph_sink *sink, const struct strand *strand, point_id point)
{
    struct store *store = (struct store *)sink;
    vector_cover(&store->points, point);
    strand_id id = store->last_strand = add_strand(store, &store->points.items[point]);
    struct strands *strands = &store->graph.strands;
    task_id task = store->task_by_handle.items[strand->task];
    strands->cost[id] = strand->cost;
    strands->begin_ns[id] = strand->begin_ns;
    strands->end_ns[id] = strand->end_ns;
    strands->lead_ns[id] = strand->lead_ns;
    strands->task[id] = task;
    strands->thread[id] = strand->thread;
    strands->slice[id] = strand->slice;
    strands->stretch[id] =
        next_stretch(store, (struct stretch){store->graph.tasks.site[task], strand->from,
                                             strand->to, strand->region});
    /* These are mostly zero, and a page that is never written takes no memory. */
    if (strand->blocked_ns)
        strands->blocked_ns[id] = strand->blocked_ns;
    if (strand->lock_wait_ns)
        strands->lock_wait_ns[id] = strand->lock_wait_ns;
    if (strand->held_off_ns)
        strands->held_off_ns[id] = strand->held_off_ns;
    if (strand->resumes)
        strands->resumes[id] = true;
    if (strand->division)
        strands->division[id] = strand->division;
}

static void on_lock_used(struct graph_sink *sink, const struct lock_use *use)
{
    struct store *store = (struct store *)sink;
    vector_push(&store->graph.locks, (struct strand_lock){store->last_strand, *use});
}

/* Without it, a barrier of n members would take n * n edges. */
static void add_junction(struct store *store, struct point *point)
{
    struct graph *graph = &store->graph;
    strand_id id = add_strand(store, point);
    int64_t ready_ns = 0;
    struct strand_list predecessors = graph_predecessors(graph, id);
    VECTOR_EACH(earlier, &predecessors)
        ready_ns = max_i64(ready_ns, graph->strands.end_ns[*earlier]);
    graph->strands.begin_ns[id] = graph->strands.end_ns[id] = ready_ns;
    graph->strands.task[id] = graph->strands.thread[id] = graph->strands.slice[id] = NO_ID;
}

/* Returns NULL if `earlier` has nothing to add. */
static struct point *source_point(struct store *store, point_id later, point_id earlier)
{
    vector_cover(&store->points, later > earlier ? later : earlier);
    struct point *source = &store->points.items[earlier];
    return source->first && later != earlier ? source : NULL;
}

static void on_follow(struct graph_sink *sink, point_id later, point_id earlier)
{
    struct store *store = (struct store *)sink;
    struct point *source = source_point(store, later, earlier);
    if (!source)
        return;
    if (source->first != source->last)
        add_junction(store, source);
    add_member(store, &store->points.items[later], store->members.items[source->first].strand);
}

static void on_absorb(struct graph_sink *sink, point_id later, point_id earlier)
{
    struct store *store = (struct store *)sink;
    struct point *source = source_point(store, later, earlier);
    if (!source)
        return;
    splice(store, &store->points.items[later], *source);
    *source = (struct point){0};
}

static void on_clear(struct graph_sink *sink, point_id id)
{
    struct store *store = (struct store *)sink;
    if (id >= store->points.count)
        return;
    struct point *point = &store->points.items[id];
    for (uint32_t member = point->first; member; member = store->members.items[member].next)
        pool_return(&store->members, member);
    *point = (struct point){0};
}

struct graph_sink *graph_store_start(void)
{
    struct store *store = memory_zeroed(1, sizeof *store);
    store->sink = (struct graph_sink){.task_created = on_task_created,
                                      .task_ended = on_task_ended,
                                      .task_uncounted = on_task_uncounted,
                                      .strand = on_strand,
                                      .lock_used = on_lock_used,
                                      .follow = on_follow,
                                      .absorb = on_absorb,
                                      .clear = on_clear};
    intern_stretch(store, (struct stretch){0});
    return &store->sink;
}

struct graph graph_store_finish(struct graph_sink *sink)
{
    struct store *store = (struct store *)sink;
    struct graph graph = store->graph;
    vector_free(&store->points);
    pool_free(&store->members);
    vector_free(&store->task_by_handle);
    map_free(&store->stretch_by_hash);
    vector_free(&store->came_next);
    free(store);
    return graph;
}

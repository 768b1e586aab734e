#include "model/recosting.h"

#include "model/site_keys.h"

struct keyed_task {
    uint64_t key;
    uint32_t children, strands; /* since its last barrier */
    site_id site;
    point_id point; /* of its own strands */
    bool is_loop;
};

struct recosting {
    struct graph_tee tee;
    struct graph_sink *next, ignore;
    recost_function *recost;
    void *context;
    struct site_keys sites;
    VECTOR(struct keyed_task) tasks;
    VECTOR(task_handle) task_by_point;
};

static void on_task_created(struct graph_sink *sink, const struct new_task *task)
{
    struct recosting *recosting = (struct recosting *)sink;
    vector_cover(&recosting->tasks, task->handle);
    struct keyed_task *parent = &recosting->tasks.items[task->parent];
    bool is_ordered =
        task->parent && !parent->is_loop && !(task->flags & (TASK_MEMBER | TASK_LOOP));
    uint64_t key = hash_combine(parent->key, is_ordered ? ++parent->children : 0);
    recosting->tasks.items[task->handle] =
        (struct keyed_task){.key = hash_combine(key, site_key_of(&recosting->sites, task->site)),
                            .site = task->site,
                            .is_loop = task->flags & TASK_LOOP};
    recosting->next->task_created(recosting->next, task);
}

static void on_strand(struct graph_sink *sink, const struct strand *strand, point_id point)
{
    struct recosting *recosting = (struct recosting *)sink;
    struct keyed_task *task = &recosting->tasks.items[strand->task];
    if (!task->is_loop) {
        task->strands++;
        task->point = point;
        vector_cover(&recosting->task_by_point, point);
        recosting->task_by_point.items[point] = strand->task;
    }
    uint64_t stretch = stretch_key_of(
        &recosting->sites, (struct stretch){task->site, strand->from, strand->to, strand->region});
    struct strand_keys keys = {stretch,
                               hash_combine(hash_combine(task->key, task->strands), stretch)};
    struct strand changed = *strand;
    changed.cost = recosting->recost(recosting->context, keys, strand->cost);
    recosting->next->strand(recosting->next, &changed, point);
}

/* A task whose point is cleared has passed a barrier, or has ended. What it did before a barrier
 * may be done by another member next time, so its counts start again. */
static void on_clear(struct graph_sink *sink, point_id point)
{
    struct recosting *recosting = (struct recosting *)sink;
    if (point < recosting->task_by_point.count) {
        struct keyed_task *task = &recosting->tasks.items[recosting->task_by_point.items[point]];
        if (task->point == point)
            *task =
                (struct keyed_task){hash_combine(task->key, 0), .site = task->site, .point = point};
    }
    recosting->next->clear(recosting->next, point);
}

struct graph_sink *recosting_start(const struct trace *trace, recost_function *recost,
                                   void *context, struct graph_sink *next)
{
    struct recosting *recosting = memory_zeroed(1, sizeof *recosting);
    *recosting = (struct recosting){.next = next ? next : &recosting->ignore,
                                    .ignore = graph_sink_ignoring_all(),
                                    .recost = recost,
                                    .context = context,
                                    .sites.trace = trace};
    recosting->tee = graph_tee_of(recosting->next, &recosting->ignore);
    recosting->tee.sink.task_created = on_task_created;
    recosting->tee.sink.strand = on_strand;
    recosting->tee.sink.clear = on_clear;
    return &recosting->tee.sink;
}

void recosting_free(struct graph_sink *sink)
{
    struct recosting *recosting = (struct recosting *)sink;
    vector_free(&recosting->sites.known);
    vector_free(&recosting->tasks);
    vector_free(&recosting->task_by_point);
    free(recosting);
}

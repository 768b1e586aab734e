#include "load/import/chrome/flow_graph.h"

#include "model/graph.h"

/* In the order in which they are taken at one time. */
enum moment_kind {
    SLICE_ENDS,
    SLICE_BEGINS,
    FLOW_MEETS
};

struct moment {
    int64_t time_ns;
    enum moment_kind kind;
    uint32_t subject; /* a slice or a flow's end */
};

typedef VECTOR(struct moment) moment_vector;

struct running {
    int64_t since_ns;
    slice_id slice; /* or NO_ID */
};

struct graph_builder {
    const struct slices *slices;
    struct graph graph;
    task_id *task_by_slice;
    strand_id *after_last_by_task; /* its last strand plus one, or 0 */
    strand_id *strand_by_end;
    struct running *running; /* by thread */
};

static int by_time(const void *left, const void *right)
{
    const struct moment *a = left;
    const struct moment *b = right;
    int order = COMPARE(a->time_ns, b->time_ns);
    order = order ? order : COMPARE(a->kind, b->kind);
    if (order)
        return order;
    return a->kind == SLICE_ENDS ? COMPARE(b->subject, a->subject)
                                 : COMPARE(a->subject, b->subject);
}

static moment_vector moments_of(const struct trace *trace, const flow_end_vector *ends)
{
    const struct slices *slices = &trace->slices;
    moment_vector moments = {0};
    for (slice_id slice = 0; slice < slices->count; slice++) {
        int64_t begin_ns = slices->begin_ns[slice];
        if (!slices->duration_ns[slice] || trace->threads.items[slices->thread[slice]].is_service)
            continue;
        vector_push(&moments, (struct moment){begin_ns, SLICE_BEGINS, slice});
        vector_push(&moments,
                    (struct moment){begin_ns + slices->duration_ns[slice], SLICE_ENDS, slice});
    }
    for (uint32_t end = 0; end < ends->count; end++)
        if (ends->items[end].slice != NO_ID)
            vector_push(&moments, (struct moment){ends->items[end].time_ns, FLOW_MEETS, end});
    vector_sort(&moments, by_time);
    return moments;
}

static void add_tasks(struct graph_builder *builder, const flow_end_vector *ends)
{
    const struct slices *slices = builder->slices;
    struct tasks *tasks = &builder->graph.tasks;
    bool *is_target = memory_zeroed(slices->count, sizeof *is_target);
    VECTOR_EACH(end, ends)
        if (end->source != NO_ID)
            is_target[end->slice] = true;
    for (slice_id slice = 0; slice < slices->count; slice++) {
        if (slices->parent[slice] != NO_ID && !is_target[slice]) {
            builder->task_by_slice[slice] = builder->task_by_slice[slices->parent[slice]];
            continue;
        }
        task_id task = builder->task_by_slice[slice] = tasks_add(tasks);
        tasks->parent[task] = NO_ID;
        tasks->site[task] = slices->site[slice];
        tasks->flags[task] = slices->kind[slice] == SLICE_TASK ? TASK_COUNTED : 0;
    }
    free(is_target);
}

/* It follows its task's last strand, and any predecessors that have just been pushed. */
static strand_id add_strand(struct graph_builder *builder, slice_id slice, int64_t begin_ns,
                            int64_t end_ns)
{
    struct graph *graph = &builder->graph;
    task_id task = builder->task_by_slice[slice];
    if (builder->after_last_by_task[task])
        vector_push(&graph->predecessors, builder->after_last_by_task[task] - 1);
    struct strands *strands = &graph->strands;
    strand_id strand = strands_add(strands);
    strands->cost[strand] = end_ns - begin_ns;
    strands->begin_ns[strand] = begin_ns;
    strands->end_ns[strand] = end_ns;
    strands->task[strand] = task;
    strands->thread[strand] = builder->slices->thread[slice];
    strands->stretch[strand] = graph->tasks.site[task];
    strands->slice[strand] = slice;
    strands->edges_end[strand] = (uint32_t)graph->predecessors.count;
    builder->after_last_by_task[task] = strand + 1;
    return strand;
}

static void take_moment(struct graph_builder *builder, const struct moment *moment,
                        const flow_end_vector *ends)
{
    const struct flow_end *end = moment->kind == FLOW_MEETS ? &ends->items[moment->subject] : NULL;
    slice_id slice = end ? end->slice : moment->subject;
    struct running *running = &builder->running[builder->slices->thread[slice]];
    if (running->slice != NO_ID && moment->time_ns > running->since_ns)
        add_strand(builder, running->slice, running->since_ns, moment->time_ns);
    running->since_ns = moment->time_ns;

    if (end) {
        if (end->source != NO_ID)
            vector_push(&builder->graph.predecessors, builder->strand_by_end[end->source]);
        builder->strand_by_end[moment->subject] =
            add_strand(builder, slice, moment->time_ns, moment->time_ns);
    } else if (moment->kind == SLICE_BEGINS) {
        running->slice = slice;
    } else if (running->slice == slice) {
        running->slice = builder->slices->parent[slice];
    }
}

void feed_flow_graph(const struct trace *trace, const flow_end_vector *ends,
                     struct graph_sink *sink)
{
    struct graph_builder builder = {
        .slices = &trace->slices,
        .task_by_slice = memory_zeroed(trace->slices.count, sizeof(task_id)),
        .after_last_by_task = memory_zeroed(trace->slices.count, sizeof(strand_id)),
        .strand_by_end = memory_zeroed(ends->count, sizeof(strand_id)),
        .running = memory_zeroed(trace->threads.count, sizeof(struct running)),
    };
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        builder.running[thread].slice = NO_ID;
    for (site_id site = 0; site < trace->sites.count; site++)
        vector_push(&builder.graph.stretches, (struct stretch){.site = site});
    add_tasks(&builder, ends);

    moment_vector moments = moments_of(trace, ends);
    VECTOR_EACH(moment, &moments)
        take_moment(&builder, moment, ends);
    vector_free(&moments);
    free(builder.task_by_slice);
    free(builder.after_last_by_task);
    free(builder.strand_by_end);
    free(builder.running);

    graph_feed(&builder.graph, builder.graph.strands.cost, sink);
    graph_free(&builder.graph);
}

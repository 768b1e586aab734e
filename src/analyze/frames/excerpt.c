#include "analyze/frames/excerpt.h"

#include "model/gc_pauses.h"

enum task_use {
    TASK_UNUSED,
    TASK_IS_ANCESTOR,
    TASK_RUNS,
};

/* A strand's point is its id plus FIRST_STRAND_POINT. */
enum {
    EARLIER_FRAMES_POINT = 1,
    THIS_FRAME_POINT,
    FIRST_STRAND_POINT,
};

struct excerpt {
    struct trace *trace;
    const struct workload *workload;
    const struct graph *graph;
    const struct frames *frames;
    struct graph_sink *sink;
    strand_id *first_by_frame, *next_in_frame; /* plus one, or 0 */
    uint32_t *first_lock_use;                  /* by strand, plus one */
    uint8_t *task_uses;
    VECTOR(struct gc_pause) run_pauses; /* taken from the trace, which gets the frames' instead */
    frame_number *paused_frame;         /* by process: the last whose pauses were copied */
};

static void link_strands(struct excerpt *excerpt, frame_number first, frame_number last)
{
    const struct graph *graph = excerpt->graph;
    for (strand_id strand = (strand_id)graph->strands.count; strand--;) {
        frame_number number = excerpt->frames->by_strand.items[strand];
        if (number < first || number > last)
            continue;
        excerpt->next_in_frame[strand] = excerpt->first_by_frame[number];
        excerpt->first_by_frame[number] = strand + 1;
        if (!graph_is_junction(graph, strand))
            excerpt->task_uses[graph->strands.task[strand]] = TASK_RUNS;
    }
    for (size_t use = graph->locks.count; use--;)
        excerpt->first_lock_use[graph->locks.items[use].strand] = (uint32_t)use + 1;
}

static void create_tasks(struct excerpt *excerpt)
{
    const struct tasks *tasks = &excerpt->graph->tasks;
    uint8_t *uses = excerpt->task_uses;
    for (task_id task = (task_id)tasks->count; task--;)
        if (uses[task] && tasks->parent[task] != NO_ID && !uses[tasks->parent[task]])
            uses[tasks->parent[task]] = TASK_IS_ANCESTOR;
    for (task_id task = 0; task < tasks->count; task++) {
        if (!uses[task])
            continue;
        unsigned flags = tasks->flags[task] & ~(uses[task] == TASK_RUNS ? 0U : TASK_COUNTED);
        excerpt->trace->task_count += !!(flags & TASK_COUNTED);
        excerpt->sink->task_created(excerpt->sink,
                                    &(struct new_task){task + 1, tasks->parent[task] + 1,
                                                       tasks->site[task], .flags = flags});
    }
}

static void charge_thread(struct excerpt *excerpt, strand_id id, const struct strand *strand)
{
    struct thread_times *times = &excerpt->trace->threads.items[strand->thread].times;
    times->work_ns += strand->cost;
    times->runtime_ns += excerpt->workload->scheduling_ns.items[id];
    times->lock_wait_ns += strand->lock_wait_ns;
    times->blocked_ns += strand->blocked_ns;
    times->preempted_ns += graph_preempted_ns(excerpt->graph, id);
}

static void feed_strand(struct excerpt *excerpt, strand_id id, int64_t shift_ns)
{
    const struct graph *graph = excerpt->graph;
    const frame_number *owners = excerpt->frames->by_strand.items;
    struct graph_sink *sink = excerpt->sink;
    point_id point = id + FIRST_STRAND_POINT;
    bool is_first = true;
    struct strand_list predecessors = graph_predecessors(graph, id);
    VECTOR_EACH(earlier, &predecessors) {
        if (owners[*earlier] != owners[id])
            continue;
        sink->follow(sink, point, *earlier + FIRST_STRAND_POINT);
        is_first = false;
    }
    if (is_first)
        sink->follow(sink, point, EARLIER_FRAMES_POINT);
    if (graph_is_junction(graph, id))
        return;
    struct strand strand = graph_strand(graph, id, graph->strands.cost[id]);
    strand.begin_ns += shift_ns;
    strand.end_ns += shift_ns;
    sink->strand(sink, &strand, point);
    for (size_t use = (size_t)excerpt->first_lock_use[id] - 1;
         sink->lock_used && use < graph->locks.count && graph->locks.items[use].strand == id; use++)
        sink->lock_used(sink, &graph->locks.items[use].use);
    sink->follow(sink, THIS_FRAME_POINT, point);
    if (!excerpt->trace->metric)
        charge_thread(excerpt, id, &strand);
}

/* The first pause that is of a later process, or of this one and ends after that time. */
static size_t first_pause_after(const struct excerpt *excerpt, process_id process, int64_t time_ns)
{
    size_t low = 0;
    for (size_t high = excerpt->run_pauses.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        const struct gc_pause *pause = &excerpt->run_pauses.items[middle];
        if (pause->process < process || (pause->process == process && pause->end_ns <= time_ns))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void copy_pauses(struct excerpt *excerpt, process_id process, int64_t begin_ns,
                        int64_t end_ns, int64_t shift_ns)
{
    for (size_t i = first_pause_after(excerpt, process, begin_ns); i < excerpt->run_pauses.count;
         i++) {
        struct gc_pause pause = excerpt->run_pauses.items[i];
        if (pause.process != process || pause.begin_ns >= end_ns)
            break;
        pause.begin_ns = max_i64(pause.begin_ns, begin_ns) + shift_ns;
        pause.end_ns = min_i64(pause.end_ns, end_ns) + shift_ns;
        vector_push(&excerpt->trace->gc_pauses, pause);
    }
}

static void feed_frame(struct excerpt *excerpt, frame_number number)
{
    const struct strands *strands = &excerpt->graph->strands;
    int64_t begin_ns = frame_at(excerpt->frames, number)->begin_ns;
    int64_t end_ns = frame_at(excerpt->frames, number)->end_ns;
    strand_id first = excerpt->first_by_frame[number];
    for (strand_id after = first; after; after = excerpt->next_in_frame[after - 1]) {
        if (graph_is_junction(excerpt->graph, after - 1))
            continue;
        begin_ns = min_i64(begin_ns, strands->begin_ns[after - 1]);
        end_ns = max_i64(end_ns, strands->end_ns[after - 1]);
    }
    int64_t shift_ns = excerpt->trace->elapsed_ns - begin_ns;
    for (strand_id after = first; after; after = excerpt->next_in_frame[after - 1]) {
        feed_strand(excerpt, after - 1, shift_ns);
        if (!excerpt->run_pauses.count || graph_is_junction(excerpt->graph, after - 1))
            continue;
        process_id process = excerpt->trace->threads.items[strands->thread[after - 1]].process;
        if (excerpt->paused_frame[process] != number)
            copy_pauses(excerpt, process, begin_ns, end_ns, shift_ns);
        excerpt->paused_frame[process] = number;
    }
    excerpt->sink->absorb(excerpt->sink, EARLIER_FRAMES_POINT, THIS_FRAME_POINT);
    excerpt->trace->elapsed_ns += end_ns - begin_ns;
}

void frames_excerpt(struct trace *trace, const struct workload *workload,
                    const struct frames *frames, frame_number first, frame_number last,
                    struct graph_sink *sink)
{
    const struct graph *graph = workload->graph;
    struct excerpt excerpt = {
        trace,
        workload,
        graph,
        frames,
        sink,
        .first_by_frame = memory_zeroed(frames->list.count + 1, sizeof(strand_id)),
        .next_in_frame = memory_zeroed(graph->strands.count, sizeof(strand_id)),
        .first_lock_use = memory_zeroed(graph->strands.count, sizeof(uint32_t)),
        .task_uses = memory_zeroed(graph->tasks.count, 1),
        .paused_frame = memory_zeroed(trace->processes.count, sizeof(frame_number))};
    VECTOR_EACH(pause, &trace->gc_pauses)
        vector_push(&excerpt.run_pauses, *pause);
    vector_free(&trace->gc_pauses);
    trace->elapsed_ns = 0;
    trace->task_count = 0;

    VECTOR_EACH(thread, &trace->threads)
        thread->times = (struct thread_times){0};
    link_strands(&excerpt, first, last);
    create_tasks(&excerpt);
    for (frame_number number = first; number <= last; number++)
        feed_frame(&excerpt, number);
    gc_pauses_order(trace);
    for (task_id task = 0; task < graph->tasks.count; task++)
        if (excerpt.task_uses[task])
            sink->task_ended(sink, task + 1);
    free(excerpt.first_by_frame);
    free(excerpt.next_in_frame);
    free(excerpt.first_lock_use);
    free(excerpt.task_uses);
    free(excerpt.paused_frame);
    vector_free(&excerpt.run_pauses);
}

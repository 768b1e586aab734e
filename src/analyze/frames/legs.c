#include "analyze/frames/legs.h"

#include "base/numbers.h"
#include "model/gc_pauses.h"

enum {
    PREEMPTED_ONE_IN = 20
};

struct leg_walk leg_walk_start(const struct workload *workload, const struct frames *frames)
{
    const struct graph *graph = workload->graph;
    struct leg_walk walk = {.workload = workload, .frames = frames};
    vector_reserve(&walk.before_on_thread, graph->strands.count);
    strand_id *after_last = memory_zeroed(workload->trace->threads.count, sizeof(strand_id));
    int64_t preempted_ns = 0;
    for (strand_id strand = 0; strand < graph->strands.count; strand++) {
        if (graph_is_junction(graph, strand))
            continue;
        strand_id *after = &after_last[graph->strands.thread[strand]];
        walk.before_on_thread.items[strand] = *after - 1;
        *after = strand + 1;
        preempted_ns += graph_preempted_ns(graph, strand);
    }
    walk.is_contended = preempted_ns > workload->work / PREEMPTED_ONE_IN;
    free(after_last);
    return walk;
}

void leg_walk_free(struct leg_walk *walk)
{
    vector_free(&walk->before_on_thread);
    vector_free(&walk->legs);
}

/* Takes as much of `ns` as is left. */
static void take(struct leg_walk *walk, enum leg_kind kind, strand_id strand, int64_t ns,
                 int64_t *left_ns)
{
    ns = min_i64(ns, *left_ns);
    if (ns <= 0)
        return;
    vector_push(&walk->legs, (struct leg){kind, strand, ns});
    *left_ns -= ns;
}

static strand_id later_own(const struct leg_walk *walk, frame_number number, strand_id so_far,
                           strand_id strand)
{
    const int64_t *end_ns = walk->workload->graph->strands.end_ns;
    return strand != NO_ID && walk->frames->by_strand.items[strand] == number &&
                   (so_far == NO_ID || end_ns[strand] > end_ns[so_far])
               ? strand
               : so_far;
}

static strand_id step_back(const struct leg_walk *walk, frame_number number, strand_id strand)
{
    const struct workload *workload = walk->workload;
    strand_id found = later_own(walk, number, NO_ID, walk->before_on_thread.items[strand]);
    struct strand_list predecessors = graph_predecessors(workload->graph, strand);
    VECTOR_EACH(earlier, &predecessors)
        found = later_own(walk, number, found,
                          graph_is_junction(workload->graph, *earlier)
                              ? workload->releasers.items[*earlier]
                              : *earlier);
    return found;
}

/* The time from `since_ns` until the strand began, in which none of the frame's own led to it. */
static void explain_gap(struct leg_walk *walk, strand_id strand, int64_t since_ns, int64_t left_ns)
{
    const struct strands *strands = &walk->workload->graph->strands;
    strand_id releaser = walk->workload->releasers.items[strand];
    strand_id before = walk->before_on_thread.items[strand];
    bool has_edge = releaser != NO_ID && strands->task[releaser] != strands->task[strand];
    take(
        walk, LEG_COLLECTOR, NO_ID,
        gc_overlap_ns(walk->workload->trace, strands->thread[strand], since_ns, since_ns + left_ns),
        &left_ns);
    if (releaser != NO_ID) {
        take(walk, LEG_OTHER_WORK, releaser, strands->end_ns[releaser] - since_ns, &left_ns);
        since_ns = max_i64(since_ns, strands->end_ns[releaser]);
    }
    if (before != NO_ID && (has_edge || (!strands->resumes[strand] && before != releaser)))
        take(walk, LEG_QUEUE, before, strands->end_ns[before] - since_ns, &left_ns);
    take(walk, LEG_PREEMPTED, NO_ID, strands->held_off_ns[strand], &left_ns);
    take(walk, LEG_LOCK, strand, strands->lock_wait_ns[strand], &left_ns);
    take(walk,
         !has_edge            ? LEG_PAUSE
         : walk->is_contended ? LEG_PREEMPTED
                              : LEG_HANDOVER,
         strand, left_ns, &left_ns);
}

void leg_walk_frame(struct leg_walk *walk, frame_number number)
{
    const struct strands *strands = &walk->workload->graph->strands;
    const struct frame *frame = frame_at(walk->frames, number);
    walk->legs.count = 0;
    strand_id strand = frame->last;
    int64_t now_ns = max_i64(strand == NO_ID ? 0 : strands->end_ns[strand], frame->begin_ns);
    int64_t left_ns = frame->end_ns - now_ns;
    take(walk, LEG_PAUSE, NO_ID, left_ns, &left_ns);
    while (strand != NO_ID && now_ns > frame->begin_ns) {
        left_ns = now_ns - max_i64(min_i64(strands->begin_ns[strand], now_ns), frame->begin_ns);
        now_ns -= left_ns;
        int64_t gc_ns =
            gc_overlap_ns(walk->workload->trace, strands->thread[strand], now_ns, now_ns + left_ns);
        take(walk, LEG_WORK, strand, strands->cost[strand], &left_ns);
        take(walk, LEG_COLLECTOR, NO_ID, gc_ns, &left_ns);
        take(walk, LEG_BLOCKED, strand, strands->blocked_ns[strand] - gc_ns, &left_ns);
        take(walk, LEG_PREEMPTED, NO_ID, left_ns, &left_ns);

        strand_id earlier = step_back(walk, number, strand);
        int64_t since_ns = earlier == NO_ID ? 0 : min_i64(strands->end_ns[earlier], now_ns);
        since_ns = max_i64(since_ns, frame->begin_ns);
        explain_gap(walk, strand, since_ns, now_ns - since_ns);
        now_ns = since_ns;
        strand = earlier;
    }
}

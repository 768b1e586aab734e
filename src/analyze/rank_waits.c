#include "analyze/rank_waits.h"

#include "base/numbers.h"

struct search {
    const struct workload *workload;
    const struct strands *strands;
    strand_vector *of_threads; /* each one's strands in order */
    struct map held_by;        /* from the strand after a send to the receiver's, plus 1 */
};

/* How far one thread has been followed. */
struct progress {
    strand_id after_last;
    int64_t polled_ns; /* in the calls since the last that was no poll, or found something */
};

/* How many of the thread's strands have a time in that column which is before `limit_ns`. */
static size_t count_before(const strand_vector *of_thread, const int64_t *times_ns,
                           int64_t limit_ns)
{
    size_t low = 0;
    for (size_t high = of_thread->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (times_ns[of_thread->items[middle]] < limit_ns)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void place_holdup(struct search *search, const struct holdup *holdup)
{
    const struct strands *strands = search->strands;
    const strand_vector *senders = &search->of_threads[holdup->sender];
    const strand_vector *receivers = &search->of_threads[holdup->receiver];
    size_t after = count_before(senders, strands->begin_ns, holdup->sent_ns);
    size_t before = count_before(receivers, strands->end_ns, holdup->asked_ns);
    /* A strand ends where the receiver asks, unless it was polling then. */
    before +=
        before < receivers->count && strands->end_ns[receivers->items[before]] == holdup->asked_ns;
    if (after == senders->count || !before)
        return;
    strand_id late = receivers->items[before - 1];
    uint32_t known = map_get(&search->held_by, senders->items[after]);
    if (!known || strands->end_ns[known - 1] < strands->end_ns[late])
        map_put(&search->held_by, senders->items[after], late + 1);
}

static void place_holdups(struct search *search)
{
    const struct trace *trace = search->workload->trace;
    search->of_threads = memory_zeroed(trace->threads.count, sizeof *search->of_threads);
    for (strand_id strand = 0; strand < search->strands->count; strand++)
        if (search->strands->thread[strand] != NO_ID)
            vector_push(&search->of_threads[search->strands->thread[strand]], strand);
    VECTOR_EACH(holdup, &trace->job.holdups)
        place_holdup(search, holdup);
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        vector_free(&search->of_threads[thread]);
    free(search->of_threads);
}

static strand_id later_of_other_rank(const struct search *search, uint32_t own_rank,
                                     strand_id known, strand_id other)
{
    const struct workload *workload = search->workload;
    if (other != NO_ID && graph_is_junction(workload->graph, other))
        other = workload->releasers.items[other];
    if (other == NO_ID || thread_rank(workload->trace, search->strands->thread[other]) == own_rank)
        return known;
    return known == NO_ID || search->strands->end_ns[other] > search->strands->end_ns[known]
               ? other
               : known;
}

/* The last of the other ranks' strands that held it up, or NO_ID. */
static strand_id late_for(const struct search *search, strand_id strand, uint32_t rank)
{
    strand_id late =
        later_of_other_rank(search, rank, NO_ID, map_get(&search->held_by, strand) - 1);
    struct strand_list predecessors = graph_predecessors(search->workload->graph, strand);
    VECTOR_EACH(earlier, &predecessors)
        late = later_of_other_rank(search, rank, late, *earlier);
    return late;
}

rank_wait_vector rank_waits_of(const struct workload *workload)
{
    const struct trace *trace = workload->trace;
    const struct strands *strands = &workload->graph->strands;
    struct search search = {workload, .strands = strands};
    if (trace->job.holdups.count)
        place_holdups(&search);
    rank_wait_vector waits = {0};
    struct progress *threads = memory_zeroed(trace->threads.count, sizeof *threads);
    for (strand_id strand = 0; strand < strands->count; strand++) {
        thread_id thread = strands->thread[strand];
        if (thread == NO_ID || thread_rank(trace, thread) == NO_ID)
            continue;
        struct progress *progress = &threads[thread];
        strand_id previous = progress->after_last - 1;
        progress->after_last = strand + 1;
        if (previous == NO_ID)
            continue;
        int64_t in_calls_ns =
            progress->polled_ns + strands->begin_ns[strand] - strands->end_ns[previous];
        strand_id late = late_for(&search, strand, thread_rank(trace, thread));
        bool has_polled =
            trace_call_kind(trace, graph_stretch(workload->graph, strand)->from) == CALL_KIND_POLL;
        progress->polled_ns = has_polled && late == NO_ID ? in_calls_ns : 0;
        if (late == NO_ID)
            continue;
        int64_t length_ns =
            in_calls_ns - max_i64(strands->begin_ns[strand] - strands->end_ns[late], 0);
        if (length_ns > 0)
            vector_push(&waits, (struct rank_wait){strand, late, length_ns});
    }
    free(threads);
    map_free(&search.held_by);
    return waits;
}

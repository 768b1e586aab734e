#include "analyze/lateness.h"

#include "base/numbers.h"

/* Each strand's releaser is its parent in a forest, and a wait covers a path up that. */
struct link {
    strand_id jump; /* an ancestor, such that any other is a logarithmic number of steps away */
    uint32_t depth;
    int32_t waits;   /* that cover the whole strand */
    int64_t busy_ns; /* of it and all its ancestors */
};

struct charge {
    stretch_id code;
    uint32_t row; /* among the ranks */
    int64_t amount_ns;
    uint64_t times;
};

struct inquiry {
    const struct workload *workload;
    const struct strands *strands;
    struct lateness *result;
    VECTOR(struct link) links;
    uint32_t *row_of_thread;   /* NO_ID for one that is part of no rank */
    strand_vector *of_threads; /* each one's strands in order, if there are holdups */
    struct map held_by;        /* from the strand after a send to the receiver's, plus 1 */
    VECTOR(struct charge) charges;
    struct map charge_by_key;
};

static int by_rank(const void *left, const void *right)
{
    return COMPARE(((const struct rank_times *)left)->rank,
                   ((const struct rank_times *)right)->rank);
}

static void list_ranks(struct inquiry *inquiry)
{
    const struct trace *trace = inquiry->workload->trace;
    struct lateness *result = inquiry->result;
    struct map seen = {0};
    VECTOR_EACH(process, &trace->processes)
        if (process->rank != NO_ID && !map_get(&seen, process->rank)) {
            map_put(&seen, process->rank, 1);
            vector_push(&result->ranks,
                        (struct rank_times){.rank = process->rank, .host = process->host});
        }
    vector_sort(&result->ranks, by_rank);
    for (uint32_t row = 0; row < result->ranks.count; row++)
        map_put(&seen, result->ranks.items[row].rank, row + 1);

    for (thread_id id = 0; id < trace->threads.count; id++) {
        const struct thread *thread = &trace->threads.items[id];
        uint32_t row = inquiry->row_of_thread[id] = map_get(&seen, thread_rank(trace, id)) - 1;
        if (row != NO_ID)
            result->ranks.items[row].work_ns += thread->times.work_ns;
        int64_t in_calls_ns = thread->communication_ns + thread->setup_ns;
        if (in_calls_ns)
            result->use_ns[RANK_OWN] += thread->end_ns - thread->begin_ns - in_calls_ns;
        result->use_ns[RANK_COMMUNICATING] += thread->communication_ns;
        result->use_ns[RANK_SETTING_UP] += thread->setup_ns;
    }
    map_free(&seen);
}

static void link_strands(struct inquiry *inquiry)
{
    const struct strands *strands = inquiry->strands;
    vector_reserve(&inquiry->links, strands->count);
    struct link *links = inquiry->links.items;
    for (strand_id strand = 0; strand < strands->count; strand++) {
        strand_id parent = inquiry->workload->releasers.items[strand];
        struct link link = {strand, .busy_ns = strands->end_ns[strand] - strands->begin_ns[strand]};
        if (parent != NO_ID) {
            const struct link *far = &links[links[parent].jump];
            bool doubles = links[parent].depth - far->depth == far->depth - links[far->jump].depth;
            link.jump = doubles ? far->jump : parent;
            link.depth = links[parent].depth + 1;
            link.busy_ns += links[parent].busy_ns;
        }
        links[strand] = link;
        if (inquiry->of_threads && strands->thread[strand] != NO_ID)
            vector_push(&inquiry->of_threads[strands->thread[strand]], strand);
    }
}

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

static void place_holdup(struct inquiry *inquiry, const struct holdup *holdup)
{
    const struct strands *strands = inquiry->strands;
    const strand_vector *senders = &inquiry->of_threads[holdup->sender];
    const strand_vector *receivers = &inquiry->of_threads[holdup->receiver];
    size_t after = count_before(senders, strands->begin_ns, holdup->sent_ns);
    size_t before = count_before(receivers, strands->end_ns, holdup->asked_ns);
    /* A strand ends where the receiver asks, unless it was polling then. */
    before +=
        before < receivers->count && strands->end_ns[receivers->items[before]] == holdup->asked_ns;
    if (after == senders->count || !before)
        return;
    strand_id late = receivers->items[before - 1];
    uint32_t known = map_get(&inquiry->held_by, senders->items[after]);
    if (!known || strands->end_ns[known - 1] < strands->end_ns[late])
        map_put(&inquiry->held_by, senders->items[after], late + 1);
}

static void charge(struct inquiry *inquiry, strand_id strand, int64_t amount_ns)
{
    uint32_t row = inquiry->row_of_thread[inquiry->strands->thread[strand]];
    if (amount_ns <= 0 || row == NO_ID)
        return;
    stretch_id code = workload_code(inquiry->workload, strand);
    uint64_t key = (uint64_t)code << 32 | row;
    if (!map_get(&inquiry->charge_by_key, key)) {
        vector_push(&inquiry->charges, (struct charge){.code = code, .row = row});
        map_put(&inquiry->charge_by_key, key, (uint32_t)inquiry->charges.count);
    }
    struct charge *sum = &inquiry->charges.items[map_get(&inquiry->charge_by_key, key) - 1];
    sum->amount_ns += amount_ns;
    sum->times++;
    inquiry->result->ranks.items[row].late_ns += amount_ns;
}

/* Marks `late` and its ancestors as far back as `since_ns`, and returns how long they ran. */
static int64_t cover_path(struct inquiry *inquiry, strand_id late, int64_t since_ns)
{
    const struct strands *strands = inquiry->strands;
    const strand_id *parents = inquiry->workload->releasers.items;
    struct link *links = inquiry->links.items;
    strand_id first = late;
    while (parents[first] != NO_ID && strands->end_ns[parents[first]] > since_ns)
        first = strands->end_ns[links[first].jump] > since_ns ? links[first].jump : parents[first];
    links[late].waits++;
    links[first].waits--;
    int64_t part_ns = strands->end_ns[first] - max_i64(strands->begin_ns[first], since_ns);
    charge(inquiry, first, part_ns);
    return part_ns + links[late].busy_ns - links[first].busy_ns;
}

/* Of the two strands that may have held it up, the later that is in another rank; or NO_ID. */
static strand_id late_for(const struct inquiry *inquiry, strand_id strand)
{
    const struct strands *strands = inquiry->strands;
    const strand_id candidates[] = {inquiry->workload->releasers.items[strand],
                                    map_get(&inquiry->held_by, strand) - 1};
    uint32_t own_row = inquiry->row_of_thread[strands->thread[strand]];
    strand_id late = NO_ID;
    for (const strand_id *other = candidates; other < candidates + COUNT_OF(candidates); other++)
        if (*other != NO_ID && inquiry->row_of_thread[strands->thread[*other]] != own_row &&
            (late == NO_ID || strands->end_ns[*other] > strands->end_ns[late]))
            late = *other;
    return late;
}

static void follow_waits(struct inquiry *inquiry)
{
    const struct workload *workload = inquiry->workload;
    const struct strands *strands = inquiry->strands;
    struct lateness *result = inquiry->result;
    strand_id *after_last = memory_zeroed(workload->trace->threads.count, sizeof *after_last);
    for (strand_id strand = 0; strand < strands->count; strand++) {
        thread_id thread = strands->thread[strand];
        if (thread == NO_ID || inquiry->row_of_thread[thread] == NO_ID)
            continue;
        strand_id previous = after_last[thread] - 1;
        after_last[thread] = strand + 1;
        strand_id late = previous == NO_ID ? NO_ID : late_for(inquiry, strand);
        if (late == NO_ID || strands->end_ns[late] <= strands->end_ns[previous])
            continue;
        int64_t waited_ns = cover_path(inquiry, late, strands->end_ns[previous]);
        bool sets_up =
            trace_is_setup_site(workload->trace, graph_stretch(workload->graph, strand)->from);
        result->use_ns[sets_up ? RANK_SETTING_UP : RANK_COMMUNICATING] -= waited_ns;
        result->use_ns[RANK_WAITING] += waited_ns;
        result->ranks.items[inquiry->row_of_thread[thread]].waited_ns += waited_ns;
    }
    free(after_last);

    struct link *links = inquiry->links.items;
    for (strand_id strand = (strand_id)strands->count; strand--;) {
        if (!links[strand].waits)
            continue;
        charge(inquiry, strand,
               links[strand].waits * (strands->end_ns[strand] - strands->begin_ns[strand]));
        links[workload->releasers.items[strand]].waits += links[strand].waits;
    }
}

static int worst_first(const void *left, const void *right)
{
    const struct late_code *a = left;
    const struct late_code *b = right;
    int order = COMPARE(b->waited_ns, a->waited_ns);
    return order ? order : COMPARE(a->code, b->code);
}

static void sum_by_code(const struct inquiry *inquiry)
{
    struct lateness *result = inquiry->result;
    struct map rows = {0}; /* from 1 */
    VECTOR_EACH(charged, &inquiry->charges) {
        if (!map_get(&rows, charged->code)) {
            vector_push(&result->codes, (struct late_code){.code = charged->code});
            map_put(&rows, charged->code, (uint32_t)result->codes.count);
        }
        struct late_code *row = &result->codes.items[map_get(&rows, charged->code) - 1];
        row->waited_ns += charged->amount_ns;
        row->times += charged->times;
        row->ranks++;
        if (charged->amount_ns > row->worst_ns) {
            row->worst_ns = charged->amount_ns;
            row->worst_rank = result->ranks.items[charged->row].rank;
        }
    }
    map_free(&rows);
    vector_sort(&result->codes, worst_first);
}

struct lateness lateness_of(const struct workload *workload)
{
    const struct trace *trace = workload->trace;
    size_t threads = trace->threads.count;
    struct lateness result = {0};
    struct inquiry inquiry = {workload, &workload->graph->strands, &result,
                              .row_of_thread = memory_zeroed(threads, sizeof(uint32_t)),
                              .of_threads = trace->job.holdups.count
                                                ? memory_zeroed(threads, sizeof(strand_vector))
                                                : NULL};
    list_ranks(&inquiry);
    link_strands(&inquiry);
    VECTOR_EACH(holdup, &trace->job.holdups)
        place_holdup(&inquiry, holdup);
    follow_waits(&inquiry);
    sum_by_code(&inquiry);
    for (enum rank_use use = 0; use < RANK_USE_COUNT; use++)
        result.use_ns[use] = max_i64(result.use_ns[use], 0);

    for (thread_id thread = 0; inquiry.of_threads && thread < threads; thread++)
        vector_free(&inquiry.of_threads[thread]);
    free(inquiry.of_threads);
    free(inquiry.row_of_thread);
    vector_free(&inquiry.links);
    vector_free(&inquiry.charges);
    map_free(&inquiry.held_by);
    map_free(&inquiry.charge_by_key);
    return result;
}

void lateness_free(struct lateness *lateness)
{
    vector_free(&lateness->codes);
    vector_free(&lateness->ranks);
}

#include "analyze/lateness.h"

#include "analyze/rank_waits.h"
#include "base/numbers.h"

/* What a strand waited for last is its parent in a forest, and a wait covers a path up that. */
struct link {
    strand_id parent;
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
    uint32_t *row_of_thread; /* NO_ID for one that is part of no rank */
    rank_wait_vector waits;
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
    size_t next_wait = 0;
    for (strand_id strand = 0; strand < strands->count; strand++) {
        strand_id parent = inquiry->workload->releasers.items[strand];
        if (next_wait < inquiry->waits.count && inquiry->waits.items[next_wait].strand == strand) {
            strand_id late = inquiry->waits.items[next_wait++].late;
            parent = late < strand ? late : parent;
        }
        struct link link = {parent, strand,
                            .busy_ns = strands->end_ns[strand] - strands->begin_ns[strand]};
        if (parent != NO_ID) {
            const struct link *far = &links[links[parent].jump];
            bool doubles = links[parent].depth - far->depth == far->depth - links[far->jump].depth;
            link.jump = doubles ? far->jump : parent;
            link.depth = links[parent].depth + 1;
            link.busy_ns += links[parent].busy_ns;
        }
        links[strand] = link;
    }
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
    vector_assume_items(&inquiry->links);
    struct link *links = inquiry->links.items;
    strand_id first = late;
    while (links[first].parent != NO_ID && strands->end_ns[links[first].parent] > since_ns)
        first =
            strands->end_ns[links[first].jump] > since_ns ? links[first].jump : links[first].parent;
    links[late].waits++;
    links[first].waits--;
    int64_t part_ns = strands->end_ns[first] - max_i64(strands->begin_ns[first], since_ns);
    charge(inquiry, first, part_ns);
    return part_ns + links[late].busy_ns - links[first].busy_ns;
}

static void follow_waits(struct inquiry *inquiry)
{
    const struct workload *workload = inquiry->workload;
    const struct strands *strands = inquiry->strands;
    struct lateness *result = inquiry->result;
    VECTOR_EACH(wait, &inquiry->waits) {
        int64_t waited_ns =
            cover_path(inquiry, wait->late, strands->end_ns[wait->late] - wait->length_ns);
        site_id call = graph_stretch(workload->graph, wait->strand)->from;
        bool sets_up = trace_call_kind(workload->trace, call) == CALL_KIND_SETUP;
        result->use_ns[sets_up ? RANK_SETTING_UP : RANK_COMMUNICATING] -= waited_ns;
        result->use_ns[RANK_WAITING] += waited_ns;
        result->ranks.items[inquiry->row_of_thread[strands->thread[wait->strand]]].waited_ns +=
            waited_ns;
    }

    struct link *links = inquiry->links.items;
    for (strand_id strand = (strand_id)strands->count; strand--;) {
        if (!links[strand].waits)
            continue;
        charge(inquiry, strand,
               links[strand].waits * (strands->end_ns[strand] - strands->begin_ns[strand]));
        links[links[strand].parent].waits += links[strand].waits;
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
                              .waits = rank_waits_of(workload)};
    list_ranks(&inquiry);
    link_strands(&inquiry);
    follow_waits(&inquiry);
    sum_by_code(&inquiry);
    for (enum rank_use use = 0; use < RANK_USE_COUNT; use++)
        result.use_ns[use] = max_i64(result.use_ns[use], 0);

    free(inquiry.row_of_thread);
    vector_free(&inquiry.links);
    vector_free(&inquiry.charges);
    vector_free(&inquiry.waits);
    map_free(&inquiry.charge_by_key);
    return result;
}

void lateness_free(struct lateness *lateness)
{
    vector_free(&lateness->codes);
    vector_free(&lateness->ranks);
}

#include "load/recording/merge.h"

#include "base/numbers.h"
#include "load/recording/savings.h"

enum {
    /* Threads that share out work unseen have the same graph and other costs in each run. Their
     * least costs then add up to far less than any run's, and by more than noise could. */
    MOST_SAVED_PERCENT = 15,
    NOISE_PER_STRAND_NS = 20000,
    /* Less is the clock's own jitter, whose minimum would understate the work of tiny strands. */
    SMALLEST_SAVING_NS = 200,
};

struct measured_strand {
    uint64_t place;
    int64_t cost, least;
    uint32_t stretch;
};

typedef VECTOR(struct measured_strand) measured_vector;

struct merged_stretch {
    int64_t run_work, least_run_work, merged_work, strands;
    bool differs;
};

struct merge {
    measured_vector first, current; /* by place, and then by cost */
    VECTOR(struct merged_stretch) stretches;
    struct map stretch_by_key; /* plus 1 */
    struct graph_sink *sink;
    uint32_t runs;
};

struct merge *merge_start(void)
{
    return memory_zeroed(1, sizeof(struct merge));
}

static int64_t measure(void *context, struct strand_keys keys, int64_t cost)
{
    struct merge *merge = context;
    uint32_t number = map_get(&merge->stretch_by_key, keys.stretch);
    if (!number) {
        vector_push(&merge->stretches, (struct merged_stretch){.least_run_work = INT64_MAX});
        number = (uint32_t)merge->stretches.count;
        map_put(&merge->stretch_by_key, keys.stretch, number);
    }
    merge->stretches.items[number - 1].run_work += cost;
    vector_push(&merge->current, (struct measured_strand){keys.place, cost, cost, number - 1});
    return cost;
}

struct graph_sink *merge_begin_run(struct merge *merge, const struct trace *trace)
{
    return merge->sink = recosting_start(trace, measure, merge, NULL);
}

static int by_place_and_cost(const void *left, const void *right)
{
    const struct measured_strand *a = left;
    const struct measured_strand *b = right;
    return a->place != b->place ? COMPARE(a->place, b->place) : COMPARE(a->cost, b->cost);
}

/* Strands that share a place are paired in order of cost. The k-th cheapest of a run is never
 * cheaper than the true k-th cheapest, whichever strand that was. */
static void pair_strands(struct merge *merge)
{
    size_t i = 0, j = 0;
    while (i < merge->first.count || j < merge->current.count) {
        int order = i == merge->first.count ? 1
                    : j == merge->current.count
                        ? -1
                        : COMPARE(merge->first.items[i].place, merge->current.items[j].place);
        struct measured_strand *strand =
            order <= 0 ? &merge->first.items[i++] : &merge->current.items[j++];
        if (order)
            merge->stretches.items[strand->stretch].differs = true;
        else
            strand->least = min_i64(strand->least, merge->current.items[j++].cost);
    }
}

void merge_end_run(struct merge *merge)
{
    recosting_free(merge->sink);
    vector_sort(&merge->current, by_place_and_cost);
    if (merge->runs++) {
        pair_strands(merge);
        vector_free(&merge->current);
    } else {
        merge->first = merge->current;
        merge->current = (measured_vector){0};
    }
    VECTOR_EACH(stretch, &merge->stretches) {
        stretch->least_run_work = min_i64(stretch->least_run_work, stretch->run_work);
        stretch->run_work = stretch->merged_work = stretch->strands = 0;
    }
    VECTOR_EACH(strand, &merge->first) {
        merge->stretches.items[strand->stretch].merged_work += strand->least;
        merge->stretches.items[strand->stretch].strands++;
    }
}

static bool runs_agree(const struct merged_stretch *stretch)
{
    int64_t saved = stretch->least_run_work - stretch->merged_work;
    return !stretch->differs && (saved <= stretch->least_run_work / 100 * MOST_SAVED_PERCENT ||
                                 saved <= stretch->strands * NOISE_PER_STRAND_NS);
}

bool merge_save(const struct merge *merge, const char *recording_path, struct error *error)
{
    struct merge_summary summary = {.runs = merge->runs};
    VECTOR(struct saving) savings = {0};
    VECTOR_EACH(strand, &merge->first) {
        summary.work += strand->cost;
        /* Twins cannot be told apart later, so they all take the last one's saving, the least. */
        bool has_twin =
            strand != &vector_last(&merge->first) && by_place_and_cost(strand, strand + 1) == 0;
        if (!runs_agree(&merge->stretches.items[strand->stretch]))
            summary.unmatched_work += strand->cost;
        else if (strand->cost - strand->least >= SMALLEST_SAVING_NS && !has_twin)
            vector_push(&savings, (struct saving){saving_key(strand->place, strand->cost),
                                                  (uint64_t)(strand->cost - strand->least)});
    }
    bool ok = savings_write(recording_path, summary, savings.items, savings.count, error);
    vector_free(&savings);
    return ok;
}

void merge_free(struct merge *merge)
{
    vector_free(&merge->first);
    vector_free(&merge->stretches);
    map_free(&merge->stretch_by_key);
    free(merge);
}

#include "analyze/onlookers.h"

#include "base/numbers.h"

enum {
    /* A thread is steady if it works this many times as long as it is blocked. */
    STEADY_FACTOR = 4,
    /* Gaps shorter than this share of the run are closed, which bounds the number of spells. */
    GAP_ONE_IN = 1000,
};

/* A time in which some steady thread was at work. */
struct spell {
    int64_t begin_ns, end_ns;
    int64_t earlier_ns; /* the length of all the spells before it */
};

typedef VECTOR(struct spell) spell_vector;

static bool is_steady(const struct thread *thread)
{
    return thread->times.blocked_ns <= thread->times.work_ns / STEADY_FACTOR;
}

static bool has_sleeper(const struct trace *trace)
{
    VECTOR_EACH(thread, &trace->threads)
        if (!is_steady(thread))
            return true;
    return false;
}

static int by_beginning(const void *left, const void *right)
{
    return COMPARE(((const struct spell *)left)->begin_ns, ((const struct spell *)right)->begin_ns);
}

static spell_vector spells_of_each_thread(const struct trace *trace, const struct graph *graph)
{
    const struct strands *strands = &graph->strands;
    spell_vector spells = {0};
    size_t *after_latest = memory_zeroed(trace->threads.count, sizeof *after_latest);
    for (strand_id strand = 0; strand < strands->count; strand++) {
        thread_id thread = strands->thread[strand];
        if (graph_is_junction(graph, strand) || !is_steady(&trace->threads.items[thread]))
            continue;
        struct spell *latest =
            after_latest[thread] ? &spells.items[after_latest[thread] - 1] : NULL;
        if (latest &&
            strands->begin_ns[strand] - latest->end_ns <= trace->elapsed_ns / GAP_ONE_IN) {
            latest->end_ns = max_i64(latest->end_ns, strands->end_ns[strand]);
        } else {
            vector_push(&spells, (struct spell){.begin_ns = strands->begin_ns[strand],
                                                .end_ns = strands->end_ns[strand]});
            after_latest[thread] = spells.count;
        }
    }
    free(after_latest);
    return spells;
}

static void unite(spell_vector *spells)
{
    vector_sort(spells, by_beginning);
    size_t kept = 0;
    VECTOR_EACH(spell, spells) {
        struct spell *last = kept ? &spells->items[kept - 1] : NULL;
        if (last && spell->begin_ns <= last->end_ns) {
            last->end_ns = max_i64(last->end_ns, spell->end_ns);
        } else {
            spell->earlier_ns = last ? last->earlier_ns + last->end_ns - last->begin_ns : 0;
            spells->items[kept++] = *spell;
        }
    }
    spells->count = kept;
}

static int64_t covered_before(const spell_vector *spells, int64_t time_ns)
{
    size_t low = 0;
    for (size_t high = spells->count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(spells->items[middle].begin_ns <= time_ns ? &low : &high) = middle;
    }
    const struct spell *spell = &spells->items[low];
    return spell->earlier_ns + max_i64(min_i64(time_ns, spell->end_ns) - spell->begin_ns, 0);
}

/* Where in the strand it slept is unknown, so all its uncovered time is taken to be sleep. */
static int64_t waited_part(const spell_vector *spells, const struct strands *strands,
                           strand_id strand)
{
    int64_t begin_ns = strands->begin_ns[strand];
    int64_t end_ns = strands->end_ns[strand];
    int64_t covered_ns = covered_before(spells, end_ns) - covered_before(spells, begin_ns);
    return max_i64(strands->blocked_ns[strand] - (end_ns - begin_ns - covered_ns), 0);
}

struct onlookers onlookers_of(const struct trace *trace, const struct graph *graph)
{
    struct onlookers onlookers = {0};
    if (trace->metric || !has_sleeper(trace))
        return onlookers;
    spell_vector spells = spells_of_each_thread(trace, graph);
    unite(&spells);
    const struct strands *strands = &graph->strands;
    for (strand_id strand = 0; spells.count && strand < strands->count; strand++) {
        if (!strands->blocked_ns[strand] ||
            !(graph->tasks.flags[strands->task[strand]] & TASK_THREAD) ||
            is_steady(&trace->threads.items[strands->thread[strand]]))
            continue;
        vector_cover(&onlookers.waited_ns, strands->count - 1);
        onlookers.total_ns += onlookers.waited_ns.items[strand] =
            waited_part(&spells, strands, strand);
    }
    vector_free(&spells);
    return onlookers;
}

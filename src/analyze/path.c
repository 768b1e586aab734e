#include "analyze/path.h"

enum {
    LONGEST_CYCLE = 16
};

struct folding {
    const struct workload *workload;
    strand_vector strands;
    struct critical_path path;
    uint32_t cycles;
};

struct repetition {
    size_t period, length;
};

static stretch_id code_at(const struct folding *folding, size_t index)
{
    return workload_code(folding->workload, folding->strands.items[index]);
}

/* The one that covers the most from `first` on, in whole rounds. */
static struct repetition longest_repetition(const struct folding *folding, size_t first)
{
    struct repetition best = {1, 1};
    size_t left = folding->strands.count - first;
    for (size_t period = 1; period <= LONGEST_CYCLE && 2 * period <= left; period++) {
        size_t length = period;
        while (length < left &&
               code_at(folding, first + length) == code_at(folding, first + length - period))
            length++;
        length -= length % period;
        if (length > period && length > best.length)
            best = (struct repetition){period, length};
    }
    return best;
}

static void add_steps(struct folding *folding, size_t first, struct repetition repetition)
{
    const struct workload *workload = folding->workload;
    uint32_t cycle = repetition.period > 1 ? ++folding->cycles : 0;
    for (size_t phase = 0; phase < repetition.period; phase++) {
        struct path_step step = {.stretch = code_at(folding, first + phase), .cycle = cycle};
        int64_t split_cost = 0;
        for (size_t i = phase; i < repetition.length; i += repetition.period) {
            strand_id strand = folding->strands.items[first + i];
            int64_t cost = workload->graph->strands.cost[strand];
            step.count++;
            step.cost += cost;
            split_cost += workload->traits.items[strand] & TRAIT_SPLITS ? cost : 0;
            stretch_totals_add(&folding->path.totals, step.stretch, cost);
        }
        step.splits = split_cost > step.cost / 2;
        folding->path.span += step.cost;
        if (step.cost)
            vector_push(&folding->path.steps, step);
    }
}

struct critical_path critical_path_of(const struct workload *workload)
{
    struct folding folding = {
        .workload = workload,
        .strands = graph_critical_path(workload->graph, workload->graph->strands.cost)};
    for (size_t first = 0; first < folding.strands.count;) {
        struct repetition repetition = longest_repetition(&folding, first);
        add_steps(&folding, first, repetition);
        first += repetition.length;
    }
    folding.path.strands = folding.strands.count;
    stretch_totals_rank(&folding.path.totals);
    vector_free(&folding.strands);
    return folding.path;
}

void critical_path_free(struct critical_path *path)
{
    vector_free(&path->steps);
    vector_free(&path->totals);
}

#include "analyze/whatif.h"

#include "analyze/scale.h"
#include "analyze/stretch_totals.h"
#include "analyze/verdict.h"
#include "base/numbers.h"

enum {
    /* A strand is worth splitting if it is this many times the cost of a task. */
    TASKS_TO_PAY_OFF = 20,
    SMALLEST_SHARE_ONE_IN = 100,
};

/* The graph with some strands parallelised. */
struct variant {
    cost_vector costs;
    VECTOR(uint8_t) chosen;
};

struct search {
    const struct workload *workload;
    struct whatif result;
    struct variant all;
    cost_vector depths;
    struct schedule_plan plan;
};

static struct variant variant_of(const struct workload *workload)
{
    struct variant variant = {.costs = workload_new_costs(workload)};
    const struct strands *strands = &workload->graph->strands;
    vector_cover(&variant.chosen, strands->count);
    for (strand_id strand = 0; strand < strands->count; strand++)
        variant.costs.items[strand] = strands->cost[strand];
    return variant;
}

static void parallelise(const struct search *search, struct variant *variant,
                        const strand_vector *strands)
{
    const struct workload *workload = search->workload;
    VECTOR_EACH(strand, strands) {
        variant->chosen.items[*strand] = true;
        variant->costs.items[*strand] = parallelised_cost(
            workload, workload->graph->strands.cost[*strand], search->result.options.factor);
    }
}

/* Leaves each strand's firm depth in search->depths. */
static int64_t firm_span_of(struct search *search, const struct variant *variant)
{
    const struct workload *workload = search->workload;
    for (strand_id strand = 0; strand < workload->graph->strands.count; strand++)
        search->depths.items[strand] =
            workload->traits.items[strand] & TRAIT_SPLITS ? 0 : variant->costs.items[strand];
    return graph_depths(workload->graph, search->depths.items, search->depths.items);
}

static double speedup_of(struct search *search, const struct parallelised *change)
{
    uint32_t cores = search->result.options.cores;
    return cores ? scale_speedup(search->workload, &search->plan, cores, change) : 0;
}

static struct outcome outcome_of(struct search *search, const struct variant *variant)
{
    const struct workload *workload = search->workload;
    struct parallelised change = {variant->chosen.items, search->result.options.factor};
    int64_t span = graph_depths(workload->graph, variant->costs.items, search->depths.items);
    return (struct outcome){span, ratio(workload->work, span), firm_span_of(search, variant),
                            speedup_of(search, &change)};
}

static void add_region(struct search *search, struct whatif_region region,
                       const strand_vector *strands)
{
    VECTOR_EACH(strand, strands)
        region.work += search->workload->graph->strands.cost[*strand];
    bool is_first = !search->result.regions.count;
    if (search->result.options.cores && !is_first) {
        struct variant alone = variant_of(search->workload);
        parallelise(search, &alone, strands);
        region.alone = outcome_of(search, &alone);
        vector_free(&alone.costs);
        vector_free(&alone.chosen);
    }
    parallelise(search, &search->all, strands);
    search->result.after = region.after = outcome_of(search, &search->all);
    if (is_first)
        region.alone = region.after;
    vector_push(&search->result.regions, region);
}

static struct search search_start(const struct workload *workload, struct whatif_options options)
{
    struct search search = {workload, .result.options = options, .all = variant_of(workload),
                            .depths = workload_new_costs(workload)};
    search.result.before = search.result.after =
        (struct outcome){workload->span, ratio(workload->work, workload->span), workload->firm_span,
                         speedup_of(&search, NULL)};
    return search;
}

static struct whatif search_finish(struct search *search)
{
    search->result.costs = search->all.costs;
    vector_free(&search->all.chosen);
    vector_free(&search->depths);
    schedule_plan_free(&search->plan);
    return search->result;
}

/* The firm critical path must be in search->depths. Returns false if nothing on it is worth it. */
static bool find_heaviest(const struct search *search, struct whatif_region *region)
{
    const struct workload *workload = search->workload;
    strand_vector path = graph_deepest_path(workload->graph, search->depths.items);
    stretch_totals totals = {0};
    /* Interrupts make a few of any stretch's strands long, so the long ones must be most of it. */
    int64_t *long_cost = memory_zeroed(workload->codes.count, sizeof(int64_t));
    VECTOR_EACH(strand, &path) {
        if (search->all.chosen.items[*strand] || workload->traits.items[*strand] & TRAIT_SPLITS)
            continue;
        int64_t cost = workload->graph->strands.cost[*strand];
        stretch_totals_add(&totals, workload_code(workload, *strand), cost);
        if (cost >= TASKS_TO_PAY_OFF * workload->task_cost_ns)
            long_cost[workload_code(workload, *strand)] += cost;
    }
    stretch_totals_rank(&totals);

    int64_t least = max_i64(noise_floor(workload->trace) / 2,
                            search->result.after.firm_span / SMALLEST_SHARE_ONE_IN);
    *region = (struct whatif_region){0};
    VECTOR_EACH(total, &totals)
        if (!region->critical && total->amount >= least &&
            long_cost[total->stretch] > total->amount / 2)
            *region = (struct whatif_region){total->stretch, .critical = total->amount,
                                             .steps = total->steps};
    free(long_cost);
    vector_free(&totals);
    vector_free(&path);
    return region->critical;
}

static enum whatif_ending run_search(struct search *search)
{
    const struct workload *workload = search->workload;
    const struct whatif *result = &search->result;
    size_t most = result->options.most_regions ? result->options.most_regions : WHATIF_MOST_REGIONS;
    for (;;) {
        if (result->after.parallelism >= result->options.target)
            return WHATIF_REACHED;
        if (ratio(workload->work, max_i64(result->after.firm_span, 1)) >= result->options.target)
            return WHATIF_NEEDS_THREADS;
        if (!result->regions.count)
            firm_span_of(search, &search->all);
        struct whatif_region region;
        if (!find_heaviest(search, &region))
            return WHATIF_TOO_FINE;
        if (result->regions.count == most)
            return WHATIF_TOO_MANY;

        strand_vector strands = {0};
        for (strand_id strand = 0; strand < workload->graph->strands.count; strand++)
            if (workload_code(workload, strand) == region.stretch &&
                !(workload->traits.items[strand] & TRAIT_SPLITS))
                vector_push(&strands, strand);
        add_region(search, region, &strands);
        vector_free(&strands);
    }
}

struct whatif whatif_search(const struct workload *workload, struct whatif_options options)
{
    struct search search = search_start(workload, options);
    search.result.ending = run_search(&search);
    return search_finish(&search);
}

static struct whatif_region region_of(struct search *search, const struct selection *selection)
{
    const struct graph *graph = search->workload->graph;
    struct whatif_region region = {.stretch = selection->stretch};
    strand_vector path = graph_critical_path(graph, search->all.costs.items);
    const strand_id *next = path.items;
    VECTOR_EACH(strand, &selection->strands) {
        while (next != path.items + path.count && *next < *strand)
            next++;
        if (next != path.items + path.count && *next == *strand) {
            region.critical += search->all.costs.items[*strand];
            region.steps++;
        }
    }
    vector_free(&path);
    return region;
}

struct whatif whatif_given(const struct workload *workload, const struct selection *selections,
                           size_t count, struct whatif_options options)
{
    struct search search = search_start(workload, options);
    for (const struct selection *selection = selections; selection < selections + count;
         selection++)
        add_region(&search, region_of(&search, selection), &selection->strands);
    return search_finish(&search);
}

void whatif_free(struct whatif *whatif)
{
    vector_free(&whatif->regions);
    vector_free(&whatif->costs);
}

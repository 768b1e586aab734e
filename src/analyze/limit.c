#include "analyze/limit.h"

#include "base/numbers.h"
#include "model/gc_pauses.h"

static const double NEARLY_ALL = 0.9;

struct burdened_path burdened_path_of(const struct workload *workload)
{
    const struct graph *graph = workload->graph;
    cost_vector depths = workload_new_costs(workload);
    for (strand_id strand = 0; strand < graph->strands.count; strand++) {
        depths.items[strand] = workload->scheduling_ns.items[strand];
        if (!(workload->traits.items[strand] & TRAIT_SPLITS))
            depths.items[strand] +=
                graph->strands.cost[strand] + workload_blocked_ns(workload, strand);
    }
    graph_depths(graph, depths.items, depths.items);
    strand_vector strands = graph_deepest_path(graph, depths.items);

    struct burdened_path path = {.scheduling_by_site =
                                     memory_zeroed(workload->trace->sites.count, sizeof(int64_t))};
    VECTOR_EACH(strand, &strands) {
        int64_t scheduling_ns = workload->scheduling_ns.items[*strand];
        path.scheduling_ns += scheduling_ns;
        path.scheduling_by_site[workload_payer(workload, *strand)] += scheduling_ns;
        if (workload->traits.items[*strand] & TRAIT_SPLITS)
            continue;
        stretch_id code = workload_code(workload, *strand);
        int64_t blocked_ns = workload_blocked_ns(workload, *strand);
        path.cost += graph->strands.cost[*strand];
        path.blocked_ns += blocked_ns;
        stretch_totals_add(&path.costs, code, graph->strands.cost[*strand]);
        if (!blocked_ns)
            continue;
        int64_t gc_ns =
            min_i64(blocked_ns, gc_overlap_ns(workload->trace, graph->strands.thread[*strand],
                                              graph->strands.begin_ns[*strand],
                                              graph->strands.end_ns[*strand]));
        path.gc_ns += gc_ns;
        stretch_totals_add(&path.blocked, code, blocked_ns - gc_ns);
    }
    stretch_totals_rank(&path.costs);
    stretch_totals_rank(&path.blocked);
    vector_free(&strands);
    vector_free(&depths);
    return path;
}

void burdened_path_free(struct burdened_path *path)
{
    vector_free(&path->costs);
    vector_free(&path->blocked);
    free(path->scheduling_by_site);
}

/* The span hardly shrinks without the stretch if other work as long runs beside it. */
static bool runs_alone(const struct workload *workload, stretch_id stretch, int64_t critical)
{
    const struct graph *graph = workload->graph;
    cost_vector depths = workload_new_costs(workload);
    for (strand_id strand = 0; strand < graph->strands.count; strand++)
        if (!(workload->traits.items[strand] & TRAIT_SPLITS) &&
            workload_code(workload, strand) != stretch)
            depths.items[strand] = graph->strands.cost[strand];
    int64_t saved = workload->firm_span - graph_depths(graph, depths.items, depths.items);
    vector_free(&depths);
    return saved >= critical / 2;
}

enum limit_kind limit_kind_of(const struct workload *workload, stretch_id stretch, int64_t critical)
{
    int64_t lopsided = 0;
    VECTOR_EACH(division, &workload->divisions)
        if (division->kind == DIVISION_LOPSIDED &&
            workload->codes.items[division->stretch] == stretch)
            lopsided += division->heaviest;
    if (lopsided > critical / 2)
        return LIMIT_LOPSIDED;
    return ratio(critical, workload->work_by_code.items[stretch]) >= NEARLY_ALL &&
                   runs_alone(workload, stretch, critical)
               ? LIMIT_SERIAL
               : LIMIT_CODE;
}

static struct limit code_limit(const struct workload *workload, const struct burdened_path *path)
{
    if (!path->costs.count)
        return (struct limit){0};
    const struct stretch_total *top = path->costs.items;
    return (struct limit){limit_kind_of(workload, top->stretch, top->amount), top->stretch,
                          .share = ratio(top->amount, path->cost)};
}

static struct limit delay_limit(const struct trace *trace, const struct burdened_path *path,
                                int64_t length)
{
    if (path->blocked_ns > path->scheduling_ns && path->gc_ns > path->blocked_ns - path->gc_ns)
        return (struct limit){LIMIT_GC, .share = ratio(path->gc_ns, length)};
    if (path->blocked_ns > path->scheduling_ns)
        return (struct limit){LIMIT_BLOCKED, path->blocked.items[0].stretch,
                              .share = ratio(path->blocked.items[0].amount, length)};
    const int64_t *by_site = path->scheduling_by_site;
    site_id top = 0;
    for (site_id site = 0; site < trace->sites.count; site++)
        top = by_site[site] > by_site[top] ? site : top;
    return (struct limit){LIMIT_SCHEDULING, .site = top, .share = ratio(by_site[top], length)};
}

static bool tighten(struct verdict *verdict, double cores)
{
    if (cores >= AMPLE_PARALLELISM)
        return false;
    verdict->conclusion = CONCLUSION_LIMITED;
    verdict->useful_cores = cores;
    return true;
}

struct limit limit_of(const struct workload *workload, const struct parallelism_profile *profile,
                      const struct burdened_path *path, struct verdict *verdict)
{
    const struct trace *trace = workload->trace;
    struct parallelism_profile firmer = *profile;
    firmer.firm_span = workload->firm_span;
    *verdict = verdict_of(trace, &firmer);
    verdict->bound = verdict_of(trace, profile).bound;
    struct limit limit = code_limit(workload, path);
    if (verdict->conclusion == CONCLUSION_NOTHING_PARALLEL)
        return limit;

    int64_t delay_ns = path->scheduling_ns + path->blocked_ns;
    if (delay_ns > max_i64(path->cost, 2 * noise_floor(trace)) && !is_unjudgeable(trace) &&
        tighten(verdict, ratio(workload->burden, path->cost + delay_ns)))
        limit = delay_limit(trace, path, path->cost + delay_ns);

    int64_t held_ns = hottest_hold_ns(&workload->locks);
    double lock_cores = ratio(workload->burden, held_ns);
    if (held_ns > noise_floor(trace) && lock_cores < verdict->useful_cores &&
        tighten(verdict, lock_cores))
        limit = (struct limit){LIMIT_LOCK,
                               .site = workload->locks.locks.items[workload->locks.hottest].site,
                               .share = ratio(held_ns, workload->burden)};
    return limit;
}

#include "analyze/granularity/granularity.h"

#include "analyze/granularity/executions.h"
#include "analyze/granularity/too_coarse.h"
#include "analyze/granularity/too_fine.h"
#include "base/numbers.h"

static void judge(struct task_class *class, const struct trace *trace, uint32_t cores)
{
    struct task_load load = {class->sizes.count, class->sizes.max, class->loss.scheduling_ns,
                             class->loss.idle_ns};
    if (is_too_fine(trace, rounded_size(class->sizes.total), load.scheduling_ns)) {
        class->verdict = SIZE_TOO_FINE;
        class->aim_ns = fine_aim_ns(load.scheduling_ns, load.count);
    } else {
        class->aim_ns = coarse_aim_ns(trace, cores, load);
        class->verdict = class->aim_ns ? SIZE_TOO_COARSE : SIZE_FITS;
    }
}

static int by_work(const void *left, const void *right)
{
    const struct task_class *a = left;
    const struct task_class *b = right;
    int order = COMPARE(b->sizes.total, a->sizes.total);
    return order ? order : COMPARE(a->site, b->site);
}

/* For each site, the first one of its class. */
static site_id *leading_sites(const struct trace *trace, bool by_class)
{
    site_id *leaders = memory_zeroed(trace->sites.count, sizeof *leaders);
    struct map by_name = {0};
    for (site_id site = 1; site < trace->sites.count; site++) {
        uint64_t key = (uint64_t)trace->sites.items[site].type << 32 | site_class(trace, site);
        if (by_class && !map_get(&by_name, key))
            map_put(&by_name, key, site);
        leaders[site] = by_class ? map_get(&by_name, key) : site;
    }
    map_free(&by_name);
    return leaders;
}

static struct site_losses losses_by_leader(const struct workload *workload, const site_id *leaders)
{
    struct site_losses losses = site_losses_of(workload);
    for (site_id site = 0; site < workload->trace->sites.count; site++) {
        if (leaders[site] == site)
            continue;
        losses.by_site[leaders[site]].scheduling_ns += losses.by_site[site].scheduling_ns;
        losses.by_site[leaders[site]].idle_ns += losses.by_site[site].idle_ns;
    }
    return losses;
}

struct granularity granularity_of(const struct workload *workload, bool by_class)
{
    const struct trace *trace = workload->trace;
    site_id *leaders = leading_sites(trace, by_class);
    struct site_losses losses =
        trace->metric ? (struct site_losses){0} : losses_by_leader(workload, leaders);
    struct granularity granularity = {
        .is_by_class = by_class, .cores = losses.cores, .is_estimated = losses.is_estimated};

    size_vector all = {0};
    size_vector *by_leader = memory_zeroed(trace->sites.count, sizeof *by_leader);
    execution_vector executions = executions_of(trace);
    VECTOR_EACH(execution, &executions) {
        granularity.unfinished += execution->is_unfinished;
        if (execution->is_unfinished)
            continue;
        vector_push(&all, execution->size);
        vector_push(&by_leader[leaders[trace->slices.site[execution->slice]]], execution->size);
    }
    vector_free(&executions);
    granularity.all = distribution_of(&all);
    vector_free(&all);

    for (site_id site = 0; site < trace->sites.count; site++) {
        if (!by_leader[site].count)
            continue;
        struct task_class class = {site, distribution_of(&by_leader[site]),
                                   .verdict = SIZE_UNJUDGED};
        if (losses.by_site) {
            class.loss = losses.by_site[site];
            judge(&class, trace, losses.cores);
        }
        vector_push(&granularity.classes, class);
        vector_free(&by_leader[site]);
    }
    vector_sort(&granularity.classes, by_work);
    free(by_leader);
    free(losses.by_site);
    free(leaders);
    return granularity;
}

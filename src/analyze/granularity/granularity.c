#include "analyze/granularity/granularity.h"

#include "analyze/granularity/executions.h"
#include "analyze/granularity/site_losses.h"
#include "analyze/granularity/too_fine.h"
#include "base/numbers.h"

static struct size_judgement judge(const struct distribution *sizes, struct site_loss loss,
                                   const struct trace *trace, uint32_t cores)
{
    struct task_load load = {sizes->count, sizes->max, loss.scheduling_ns, loss.idle_ns};
    if (is_too_fine(trace, rounded_size(sizes->total), load.scheduling_ns))
        return (struct size_judgement){SIZE_TOO_FINE, load, sizes->mean,
                                       fine_aim_ns(load.scheduling_ns, load.count)};
    int64_t aim_ns = coarse_aim_ns(trace, cores, load);
    return (struct size_judgement){aim_ns ? SIZE_TOO_COARSE : SIZE_FITS, load, sizes->mean, aim_ns};
}

static int by_work(const void *left, const void *right)
{
    const struct task_class *a = left;
    const struct task_class *b = right;
    int order = COMPARE(b->sizes.total, a->sizes.total);
    return order ? order : COMPARE(a->site, b->site);
}

bool has_task_classes(const struct trace *trace)
{
    VECTOR_EACH(site, &trace->sites)
        if (site->traits & CLASS_KINDS)
            return true;
    return false;
}

static uint64_t class_key(const struct trace *trace, site_id site)
{
    return (uint64_t)trace->sites.items[site].type << 32 | site_class(trace, site);
}

/* For each site, the one that stands for its class. */
static site_id *leading_sites(const struct trace *trace, const execution_vector *executions,
                              bool by_class)
{
    uint64_t *counts = memory_zeroed(trace->sites.count, sizeof *counts);
    VECTOR_EACH(execution, executions)
        counts[trace->slices.site[execution->slice]]++;
    struct map by_name = {0};
    for (site_id site = 1; by_class && site < trace->sites.count; site++) {
        site_id rival = map_get(&by_name, class_key(trace, site));
        if (!rival || counts[site] > counts[rival])
            map_put(&by_name, class_key(trace, site), site);
    }
    site_id *leaders = memory_zeroed(trace->sites.count, sizeof *leaders);
    for (site_id site = 1; site < trace->sites.count; site++)
        leaders[site] = by_class ? map_get(&by_name, class_key(trace, site)) : site;
    map_free(&by_name);
    free(counts);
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
    execution_vector executions = executions_of(trace);
    site_id *leaders = leading_sites(trace, &executions, by_class);
    struct site_losses losses =
        trace->metric ? (struct site_losses){0} : losses_by_leader(workload, leaders);
    struct granularity granularity = {
        .is_by_class = by_class, .cores = losses.cores, .is_estimated = losses.is_estimated};

    size_vector all = {0};
    size_vector *by_leader = memory_zeroed(trace->sites.count, sizeof *by_leader);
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
        struct task_class class = {.site = site, .sizes = distribution_of(&by_leader[site])};
        if (losses.by_site)
            class.judgement = judge(&class.sizes, losses.by_site[site], trace, losses.cores);
        vector_push(&granularity.classes, class);
        vector_free(&by_leader[site]);
    }
    vector_sort(&granularity.classes, by_work);
    free(by_leader);
    free(losses.by_site);
    free(leaders);
    return granularity;
}

void granularity_take_verdicts(struct granularity *counted, const struct granularity *timed)
{
    counted->cores = timed->cores;
    counted->is_estimated = timed->is_estimated;
    struct map by_site = {0};
    for (uint32_t i = 0; i < timed->classes.count; i++)
        map_put(&by_site, timed->classes.items[i].site, i + 1);
    VECTOR_EACH(class, &counted->classes) {
        uint32_t number = map_get(&by_site, class->site);
        /* A recording that is still being written may have grown between the two readings. */
        if (number && timed->classes.items[number - 1].sizes.count == class->sizes.count)
            class->judgement = timed->classes.items[number - 1].judgement;
    }
    map_free(&by_site);
}

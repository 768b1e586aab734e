#include "analyze/granularity/site_losses.h"

#include "analyze/crowding.h"
#include "analyze/granularity/distribution.h"
#include "analyze/granularity/too_coarse.h"
#include "base/numbers.h"

enum {
    /* A longer gap between two tasks is taken for waiting, and not for scheduling. */
    LONGEST_SCHEDULING_NS = 10000
};

static bool is_outermost(const struct slices *slices, slice_id slice)
{
    return !slices->depth[slice] && slices->kind[slice] <= SLICE_REGION;
}

static bool estimate_scheduling(const struct trace *trace, struct site_loss *losses)
{
    const struct slices *slices = &trace->slices;
    slice_id *after_last = memory_zeroed(trace->threads.count, sizeof *after_last);
    bool found = false;
    for (slice_id slice = 0; slice < slices->count; slice++) {
        if (!is_outermost(slices, slice))
            continue;
        slice_id last = after_last[slices->thread[slice]] - 1;
        after_last[slices->thread[slice]] = slice + 1;
        if (last == NO_ID)
            continue;
        int64_t gap_ns =
            slices->begin_ns[slice] - slices->begin_ns[last] - slices->duration_ns[last];
        if (gap_ns > 0 && gap_ns <= LONGEST_SCHEDULING_NS) {
            losses[slices->site[slice]].scheduling_ns += gap_ns;
            found = true;
        }
    }
    free(after_last);
    return found;
}

struct change {
    int64_t time_ns;
    site_id site;
    int32_t running; /* 1 or -1 */
};

static int by_time(const void *left, const void *right)
{
    return COMPARE(((const struct change *)left)->time_ns, ((const struct change *)right)->time_ns);
}

static void estimate_idleness(const struct trace *trace, struct site_losses *losses)
{
    const struct slices *slices = &trace->slices;
    VECTOR(struct change) changes = {0};
    for (slice_id slice = 0; slice < slices->count; slice++) {
        if (!is_outermost(slices, slice))
            continue;
        int64_t begin_ns = slices->begin_ns[slice];
        vector_push(&changes, (struct change){begin_ns, slices->site[slice], 1});
        vector_push(&changes, (struct change){begin_ns + slices->duration_ns[slice],
                                              slices->site[slice], -1});
    }
    vector_sort(&changes, by_time);
    double *blame_ns = memory_zeroed(trace->sites.count, sizeof *blame_ns);
    double share_ns = 0; /* the blame of a slice that had been running all along */
    int64_t running = 0;
    VECTOR_EACH(change, &changes) {
        if (running > 0 && running < losses->cores)
            share_ns += (double)(change->time_ns - change[-1].time_ns) *
                        (ratio(losses->cores, running) - 1);
        running += change->running;
        blame_ns[change->site] -= change->running * share_ns;
    }
    for (site_id site = 0; site < trace->sites.count; site++)
        losses->by_site[site].idle_ns = rounded_size(blame_ns[site]);
    free(blame_ns);
    vector_free(&changes);
}

struct site_losses site_losses_of(const struct workload *workload)
{
    const struct trace *trace = workload->trace;
    struct site_losses losses = {memory_zeroed(trace->sites.count, sizeof *losses.by_site),
                                 crowding_of(trace).cores_used, !trace->has_graph};
    if (!trace->has_graph) {
        estimate_scheduling(trace, losses.by_site);
        estimate_idleness(trace, &losses);
        return losses;
    }
    struct overhead overhead = overhead_of(workload);
    VECTOR_EACH(row, &overhead.sites)
        losses.by_site[row->site].scheduling_ns = row->scheduling_ns;
    if (!overhead.scheduling_ns)
        losses.is_estimated = estimate_scheduling(trace, losses.by_site);
    struct core_time time = core_time_of(workload, &overhead);
    int64_t *idle_ns = idle_ns_by_site(workload, &time);
    for (site_id site = 0; site < trace->sites.count; site++)
        losses.by_site[site].idle_ns = idle_ns[site];
    free(idle_ns);
    core_time_free(&time);
    overhead_free(&overhead);
    return losses;
}

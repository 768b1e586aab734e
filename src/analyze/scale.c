#include "analyze/scale.h"

#include "base/numbers.h"

#include <math.h>

enum {
    ALWAYS_SIMULATED_STRANDS = 100000,
    BOUNDS_APART_ONE_IN = 50,
};

struct predictor {
    const struct workload *workload;
    const struct parallelised *change;
    struct schedule_plan plan; /* made when it is first needed */
    int64_t irregular;         /* all that the bounds on a greedy schedule do not cover */
};

static int64_t irregular_time(const struct workload *workload)
{
    int64_t total = 0;
    for (strand_id strand = 0; strand < workload->graph->strands.count; strand++) {
        uint8_t traits = workload->traits.items[strand];
        if (traits & TRAIT_SPLITS)
            total += workload->graph->strands.cost[strand] + workload->scheduling_ns.items[strand];
        if (traits & TRAIT_THREAD)
            total += workload_blocked_ns(workload, strand);
    }
    return total;
}

/* Any greedy schedule takes between work / cores and that plus the span. Where those are close on
 * a large graph, their middle is within 1% and saves the simulation. */
static int64_t elapsed_on(struct predictor *predictor, uint32_t cores)
{
    const struct workload *workload = predictor->workload;
    int64_t least = (workload->burden + cores - 1) / cores;
    int64_t slack = workload->burdened_span - workload->burdened_span / cores;
    int64_t doubt = slack + predictor->irregular;
    VECTOR_EACH(lock, &workload->locks.locks)
        doubt += lock->is_shared && cores > 1 ? lock->held_ns : 0;
    if (workload->graph->strands.count > ALWAYS_SIMULATED_STRANDS &&
        doubt <= least / BOUNDS_APART_ONE_IN)
        return workload->outside_ns + least + slack / 2;

    if (!predictor->plan.workload)
        predictor->plan = schedule_plan_of(workload);
    return workload->outside_ns + schedule_length(&predictor->plan, cores, predictor->change);
}

struct scaling scale_predict(const struct workload *workload, const uint32_t *cores, size_t count,
                             const struct parallelised *change)
{
    struct predictor predictor = {workload, change, .irregular = irregular_time(workload)};
    struct scaling scaling = {.one_core = elapsed_on(&predictor, 1)};
    for (size_t i = 0; i < count; i++) {
        int64_t elapsed = cores[i] == 1 ? scaling.one_core : elapsed_on(&predictor, cores[i]);
        vector_push(&scaling.predictions,
                    (struct prediction){
                        .cores = cores[i],
                        .elapsed = elapsed,
                        .speedup = elapsed ? fmin(ratio(scaling.one_core, elapsed), cores[i]) : 1,
                        .work_bound = workload->work / cores[i],
                        .span_bound = workload->firm_span,
                    });
    }
    schedule_plan_free(&predictor.plan);
    return scaling;
}

void scaling_free(struct scaling *scaling)
{
    vector_free(&scaling->predictions);
}

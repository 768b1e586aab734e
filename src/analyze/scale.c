#include "analyze/scale.h"

#include "analyze/verdict.h"
#include "base/numbers.h"

#include <math.h>
#include <pthread.h>

enum {
    ALWAYS_SIMULATED_STRANDS = 100000,
    BOUNDS_APART_ONE_IN = 50,
    SIMULATIONS_AT_ONCE = 8,
};

struct job {
    const struct schedule_plan *plan; /* NULL if it needs no simulation */
    const struct parallelised *change;
    uint32_t cores;
    int64_t length;
    pthread_t thread;
    bool has_thread;
};

/* The time that the bounds on a greedy schedule do not cover. */
struct irregular_time {
    int64_t on_any;     /* number of cores */
    int64_t on_several; /* besides that: one core splits no chosen strand, and waits for no lock */
};

static struct irregular_time irregular_time_of(const struct workload *workload,
                                               const struct parallelised *change)
{
    struct irregular_time time = {0};
    for (strand_id strand = 0; strand < workload->graph->strands.count; strand++) {
        uint8_t traits = workload->traits.items[strand];
        if (traits & TRAIT_SPLITS)
            time.on_any +=
                workload->graph->strands.cost[strand] + workload->scheduling_ns.items[strand];
        else if (change && change->chosen[strand])
            time.on_several +=
                workload->graph->strands.cost[strand] + workload->scheduling_ns.items[strand];
        if (traits & TRAIT_THREAD)
            time.on_any += workload_blocked_ns(workload, strand);
    }
    VECTOR_EACH(lock, &workload->locks.locks)
        time.on_several += lock->is_shared ? lock->held_ns : 0;
    return time;
}

/* A greedy schedule takes at least the span and work / cores, and at most about their sum. Where
 * those are close on a large graph, their middle is within 1% and saves the simulation. */
static bool estimate(const struct workload *workload, struct irregular_time time, struct job *job)
{
    int64_t span = workload->burdened_span;
    int64_t least = max_i64((workload->burden + job->cores - 1) / job->cores, span);
    int64_t most = max_i64((workload->burden - span) / job->cores + span, least);
    int64_t irregular = time.on_any + (job->cores > 1 ? time.on_several : 0);
    job->length = least + (most - least) / 2;
    return workload->graph->strands.count > ALWAYS_SIMULATED_STRANDS &&
           most - least + 2 * irregular <= least / BOUNDS_APART_ONE_IN;
}

static void *simulate(void *argument)
{
    struct job *job = argument;
    job->length = schedule_length(job->plan, job->cores, job->change);
    return NULL;
}

static void simulate_all(struct job *jobs, size_t count, bool in_parallel)
{
    for (size_t i = 0; i < count + SIMULATIONS_AT_ONCE; i++) {
        if (i >= SIMULATIONS_AT_ONCE && jobs[i - SIMULATIONS_AT_ONCE].has_thread)
            pthread_join(jobs[i - SIMULATIONS_AT_ONCE].thread, NULL);
        if (i >= count || !jobs[i].plan)
            continue;
        jobs[i].has_thread =
            in_parallel && pthread_create(&jobs[i].thread, NULL, simulate, &jobs[i]) == 0;
        if (!jobs[i].has_thread)
            simulate(&jobs[i]);
    }
}

static struct scaling predict(const struct workload *workload, struct schedule_plan *plan,
                              const uint32_t *cores, size_t count,
                              const struct parallelised *change)
{
    if (trace_is_job(workload->trace))
        return (struct scaling){0};
    struct irregular_time irregular = irregular_time_of(workload, change);
    /* The last is for one core. */
    struct job *jobs = memory_zeroed(count + 1, sizeof *jobs);
    for (size_t i = 0; i <= count; i++) {
        jobs[i] = (struct job){.change = change, .cores = i < count ? cores[i] : 1};
        if (estimate(workload, irregular, &jobs[i]))
            continue;
        if (!plan->workload)
            *plan = schedule_plan_of(workload);
        jobs[i].plan = plan;
    }
    simulate_all(jobs, count + 1, workload->graph->strands.count > ALWAYS_SIMULATED_STRANDS);

    struct scaling scaling = {.one_core = workload->outside_ns + jobs[count].length};
    for (size_t i = 0; i < count; i++) {
        int64_t elapsed = workload->outside_ns + jobs[i].length;
        vector_push(&scaling.predictions,
                    (struct prediction){
                        .cores = cores[i],
                        .elapsed = elapsed,
                        .speedup = elapsed ? fmin(ratio(scaling.one_core, elapsed), cores[i]) : 1,
                        .work_bound = workload->work / cores[i],
                        .span_bound = workload->firm_span,
                    });
    }
    free(jobs);
    return scaling;
}

struct scaling scale_predict(const struct workload *workload, const uint32_t *cores, size_t count)
{
    struct schedule_plan plan = {0};
    struct scaling scaling = predict(workload, &plan, cores, count, NULL);
    schedule_plan_free(&plan);
    return scaling;
}

double scale_speedup(const struct workload *workload, struct schedule_plan *plan, uint32_t cores,
                     const struct parallelised *change)
{
    struct scaling scaling = predict(workload, plan, &cores, 1, change);
    double speedup = scaling.predictions.count ? scaling.predictions.items[0].speedup : 0;
    scaling_free(&scaling);
    return speedup;
}

void scaling_free(struct scaling *scaling)
{
    vector_free(&scaling->predictions);
}

enum prediction_doubt prediction_doubt_of(const struct workload *workload)
{
    const struct trace *trace = workload->trace;
    if (trace_is_job(trace))
        return DOUBT_RANKS;
    if (workload->assumed_work > workload->span / 20)
        return DOUBT_ONE_THREAD;
    if (workload->scheduling_total_ns > max_i64(workload->work / 2, 2 * noise_floor(trace)))
        return DOUBT_TOO_FINE;
    if (workload->onlookers.total_ns > max_i64(trace->elapsed_ns / 10, noise_floor(trace)))
        return DOUBT_ONLOOKERS;
    return trace_has_note(trace, NOTE_SPAN_AS_SCHEDULED) ||
                   trace_has_note(trace, NOTE_SPINNING_UNSEEN)
               ? DOUBT_OWN_THREADS
               : DOUBT_NONE;
}

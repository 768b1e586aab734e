/* A stored graph, with what the answers about it share: what each strand cost to schedule, which
 * strands more threads would split, and the locks. With a counter in place of time, nothing is
 * scheduled, blocked or locked. */
#pragma once

#include "analyze/lock_totals.h"
#include "analyze/onlookers.h"
#include "base/numbers.h"

enum strand_trait {
    TRAIT_SPLITS = 1, /* more threads would share it */
    TRAIT_THREAD = 2, /* the kernel schedules it, and not a runtime */
    TRAIT_BLOCKS = 4,
    TRAIT_LOCKS = 8, /* it holds a shared lock */
    TRAIT_JUNCTION = 16,
};

struct workload {
    const struct trace *trace;
    const struct graph *graph;
    division_vector divisions;
    struct lock_totals locks;
    struct onlookers onlookers;

    /* For each strand. */
    VECTOR(uint8_t) traits;
    VECTOR(uint32_t) scheduling_ns; /* in the runtime, after both it and its thread were free */
    strand_vector releasers; /* the one that it waited for last, never a junction; or NO_ID */

    /* For each stretch, the first one with the same code: tasks from several sites may run it. */
    VECTOR(stretch_id) codes;
    VECTOR(int64_t) work_by_code;
    VECTOR(uint8_t) site_flags; /* enum task_flag, of any of the site's tasks */

    int64_t work, span;
    int64_t firm_span;     /* if strands that split cost nothing */
    int64_t burden;        /* work, scheduling and blocked time */
    int64_t burdened_span; /* the heaviest path under those */
    int64_t scheduling_total_ns;
    int64_t split_work;
    int64_t assumed_work; /* the part of that which only one thread was there to run */
    int64_t outside_ns;   /* before the first strand and after the last */
    int64_t task_cost_ns; /* of scheduling one more task */
};

/* The trace and the graph must outlive it. */
struct workload workload_of(const struct trace *trace, const struct graph *graph);
void workload_free(struct workload *workload);

static inline stretch_id workload_code(const struct workload *workload, strand_id strand)
{
    return workload->codes.items[workload->graph->strands.stretch[strand]];
}

/* As much of it as is delay. */
static inline int64_t workload_blocked_ns(const struct workload *workload, strand_id strand)
{
    if (!(workload->traits.items[strand] & TRAIT_BLOCKS))
        return 0;
    const int64_t *waited_ns = workload->onlookers.waited_ns.items;
    return workload->graph->strands.blocked_ns[strand] - (waited_ns ? waited_ns[strand] : 0);
}

/* Of a task's first strand: when the task was due and all that it needed had ended. */
static inline int64_t workload_ready_ns(const struct workload *workload, strand_id strand)
{
    const struct graph *graph = workload->graph;
    strand_id releaser = workload->releasers.items[strand];
    int64_t released_ns = releaser == NO_ID ? 0 : graph->strands.end_ns[releaser];
    return min_i64(max_i64(released_ns, graph->tasks.due_ns[graph->strands.task[strand]]),
                   graph->strands.begin_ns[strand]);
}

/* The site that a strand's scheduling cost is charged to. A site pays for creating its tasks, for
 * starting them, and for waking those who wait for them. */
static inline site_id workload_payer(const struct workload *workload, strand_id strand)
{
    const struct stretch *stretch = graph_stretch(workload->graph, strand);
    strand_id releaser = workload->releasers.items[strand];
    if (!stretch->from || releaser == NO_ID)
        return stretch->site;
    return workload->site_flags.items[stretch->from]
               ? stretch->from
               : graph_stretch(workload->graph, releaser)->site;
}

/* Room for one number a strand. Release it with vector_free(). */
typedef VECTOR(int64_t) cost_vector;
cost_vector workload_new_costs(const struct workload *workload);

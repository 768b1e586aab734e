#include "analyze/granularity/too_coarse.h"

#include "analyze/granularity/distribution.h"
#include "analyze/granularity/too_fine.h"
#include "base/numbers.h"

/* Shares of all the cores' time. */
static const double COARSE_IDLE_SHARE = 0.1;
static const double AIMED_IDLE_SHARE = 0.02;

static double idle_share_of(const struct trace *trace, uint32_t cores, int64_t idle_ns)
{
    return ratio(idle_ns, trace->elapsed_ns) / cores;
}

static bool leaves_cores_idle(const struct trace *trace, uint32_t cores, int64_t idle_ns)
{
    return idle_share_of(trace, cores, idle_ns) >= COARSE_IDLE_SHARE &&
           idle_ns > noise_floor(trace);
}

int64_t coarse_aim_ns(const struct trace *trace, uint32_t cores, struct task_load load)
{
    if (!leaves_cores_idle(trace, cores, load.idle_ns))
        return 0;
    /* Cores wait for the last task to end, so their idle time shrinks with the largest. */
    int64_t aim_ns = rounded_size(
        fmax((double)load.largest_ns * AIMED_IDLE_SHARE / idle_share_of(trace, cores, load.idle_ns),
             ratio(load.scheduling_ns, (int64_t)load.count) * COSTLY_SCHEDULING_ONE_IN));
    return aim_ns < load.largest_ns / 2 ? aim_ns : 0;
}

/* Idle cores are charged to code. Sites whose tasks run the same code share that by their work. */
int64_t *idle_ns_by_site(const struct workload *workload, const struct core_time *time)
{
    const struct graph *graph = workload->graph;
    int64_t *idle_ns = memory_zeroed(workload->trace->sites.count, sizeof *idle_ns);
    double *idle_a_cost = memory_zeroed(graph->stretches.count, sizeof *idle_a_cost);
    int64_t *work = memory_zeroed(graph->stretches.count, sizeof *work);
    VECTOR_EACH(cause, &time->causes)
        idle_a_cost[cause->stretch] =
            ratio(cause->amount, workload->work_by_code.items[cause->stretch]);
    for (strand_id strand = 0; strand < graph->strands.count; strand++)
        work[graph->strands.stretch[strand]] += graph->strands.cost[strand];
    for (stretch_id stretch = 0; stretch < graph->stretches.count; stretch++)
        idle_ns[graph->stretches.items[stretch].site] +=
            rounded_size((double)work[stretch] * idle_a_cost[workload->codes.items[stretch]]);
    free(idle_a_cost);
    free(work);
    return idle_ns;
}

/* A loop is one task, in which each piece begins afresh on its thread. */
static int64_t largest_execution_ns(const struct workload *workload, site_id site)
{
    const struct graph *graph = workload->graph;
    int64_t *by_task = memory_zeroed(graph->tasks.count, sizeof *by_task);
    int64_t *piece_by_thread = memory_zeroed(workload->trace->threads.count, sizeof *by_task);
    int64_t largest_ns = 0;
    for (strand_id strand = 0; strand < graph->strands.count; strand++) {
        const struct stretch *stretch = graph_stretch(graph, strand);
        if (stretch->site != site)
            continue;
        task_id task = graph->strands.task[strand];
        bool is_piece = graph->tasks.flags[task] & TASK_LOOP;
        int64_t *size = is_piece ? &piece_by_thread[graph->strands.thread[strand]] : &by_task[task];
        *size = (is_piece && !stretch->from ? 0 : *size) + graph->strands.cost[strand];
        largest_ns = max_i64(largest_ns, *size);
    }
    free(by_task);
    free(piece_by_thread);
    return largest_ns;
}

coarse_site_vector coarse_sites_of(const struct workload *workload, const struct overhead *overhead,
                                   const struct core_time *time)
{
    const struct trace *trace = workload->trace;
    coarse_site_vector sites = {0};
    if (time->cores < 2)
        return sites;
    int64_t *idle_ns = idle_ns_by_site(workload, time);
    VECTOR_EACH(row, &overhead->sites) {
        if (!row->site || !(workload->site_flags.items[row->site] & (TASK_COUNTED | TASK_LOOP)) ||
            !leaves_cores_idle(trace, time->cores, idle_ns[row->site]) ||
            is_too_fine(trace, row->work, row->scheduling_ns))
            continue;
        struct task_load load = {row->starts, largest_execution_ns(workload, row->site),
                                 row->scheduling_ns, idle_ns[row->site]};
        int64_t aim_ns = coarse_aim_ns(trace, time->cores, load);
        if (aim_ns)
            vector_push(&sites, (struct coarse_site){row->site, load, aim_ns});
    }
    free(idle_ns);
    return sites;
}

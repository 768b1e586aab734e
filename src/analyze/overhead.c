#include "analyze/overhead.h"

#include "base/numbers.h"

static int by_cost(const void *left, const void *right)
{
    const struct site_overhead *a = left;
    const struct site_overhead *b = right;
    return a->scheduling_ns != b->scheduling_ns ? COMPARE(b->scheduling_ns, a->scheduling_ns)
                                                : COMPARE(a->site, b->site);
}

static bool has_bare_threads(const struct trace *trace)
{
    VECTOR_EACH(site, &trace->sites)
        if (site->traits & CLASS_BARE_THREAD)
            return true;
    return false;
}

/* Starting a bare thread is the cost of the task that it goes on to run. */
static void charge_bare_threads(const struct workload *workload, struct site_overhead *rows)
{
    const struct graph *graph = workload->graph;
    const struct trace *trace = workload->trace;
    site_id *just_begun = memory_zeroed(trace->threads.count, sizeof *just_begun);
    int64_t *moved_ns = memory_zeroed(trace->sites.count, sizeof *moved_ns);
    for (strand_id strand = 0; strand < graph->strands.count; strand++) {
        if (graph_is_junction(graph, strand))
            continue;
        const struct stretch *stretch = graph_stretch(graph, strand);
        site_id *bare = &just_begun[graph->strands.thread[strand]];
        bool is_bare = trace->sites.items[stretch->site].traits & CLASS_BARE_THREAD;
        if (*bare && !is_bare && !stretch->from) {
            int64_t each_ns = rows[*bare].scheduling_ns / max_i64((int64_t)rows[*bare].starts, 1);
            moved_ns[stretch->site] += each_ns;
            moved_ns[*bare] -= each_ns;
        }
        *bare = is_bare && !stretch->from ? stretch->site : 0;
    }
    for (site_id site = 0; site < trace->sites.count; site++)
        rows[site].scheduling_ns = max_i64(rows[site].scheduling_ns + moved_ns[site], 0);
    free(just_begun);
    free(moved_ns);
}

struct overhead overhead_of(const struct workload *workload)
{
    const struct graph *graph = workload->graph;
    const struct trace *trace = workload->trace;
    struct site_overhead *rows = memory_zeroed(trace->sites.count, sizeof *rows);
    int64_t *charged_by_thread = memory_zeroed(trace->threads.count, sizeof(int64_t));
    bool *has_started = memory_zeroed(graph->tasks.count, sizeof(bool));

    for (strand_id strand = 0; strand < graph->strands.count; strand++) {
        if (graph_is_junction(graph, strand))
            continue;
        task_id task = graph->strands.task[strand];
        const struct stretch *stretch = graph_stretch(graph, strand);
        struct site_overhead *row = &rows[stretch->site];
        row->work += graph->strands.cost[strand];
        row->starts += graph->tasks.flags[task] & TASK_LOOP ? !stretch->from : !has_started[task];
        has_started[task] = true;
        int64_t scheduling_ns = workload->scheduling_ns.items[strand];
        if (scheduling_ns)
            rows[workload_payer(workload, strand)].scheduling_ns += scheduling_ns;
        charged_by_thread[graph->strands.thread[strand]] += scheduling_ns;
    }
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        rows[0].scheduling_ns +=
            max_i64(trace->threads.items[thread].times.runtime_ns - charged_by_thread[thread], 0);
    rows[0].starts = 0;
    if (has_bare_threads(trace))
        charge_bare_threads(workload, rows);

    struct overhead overhead = {0};
    for (site_id site = 0; site < trace->sites.count; site++) {
        rows[site].site = site;
        overhead.scheduling_ns += rows[site].scheduling_ns;
        overhead.starts += rows[site].starts;
        if (rows[site].starts || rows[site].scheduling_ns)
            vector_push(&overhead.sites, rows[site]);
    }
    vector_sort(&overhead.sites, by_cost);
    free(rows);
    free(charged_by_thread);
    free(has_started);
    return overhead;
}

void overhead_free(struct overhead *overhead)
{
    vector_free(&overhead->sites);
}

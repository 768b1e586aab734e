#include "analyze/core_time.h"

#include "analyze/crowding.h"
#include "base/heap.h"
#include "base/numbers.h"

#include <math.h>

/* In an event's value: the strand has no predecessor, and this is its start and not its end. */
static const uint32_t IS_START = UINT32_C(1) << 31;

struct sweep_strand {
    strand_id next_on_thread; /* or 0 */
    uint32_t released;        /* how many strands waited for it last */
    double share_at_end_ns;
};

/* Goes through the run in time. A strand is active from when it is ready until it ends, and the
 * active ones share the blame for the cores that are left over. */
struct sweep {
    const struct workload *workload;
    VECTOR(struct sweep_strand) strands;
    min_heap events;
    double *blame_ns; /* by stretch */
    int64_t cores, active, now_ns;
    double idle_ns;
    double share_ns; /* the blame of a strand that had been active all along */
};

static void link_strands(struct sweep *sweep)
{
    const struct workload *workload = sweep->workload;
    const struct strands *strands = &workload->graph->strands;
    strand_id *after_last = memory_zeroed(workload->trace->threads.count, sizeof(strand_id));
    for (strand_id strand = 0; strand < strands->count; strand++) {
        if (graph_is_junction(workload->graph, strand))
            continue;
        strand_id releaser = workload->releasers.items[strand];
        if (releaser == NO_ID)
            heap_push(&sweep->events, strands->begin_ns[strand], strand | IS_START);
        else
            sweep->strands.items[releaser].released++;
        strand_id *after = &after_last[strands->thread[strand]];
        if (*after)
            sweep->strands.items[*after - 1].next_on_thread = strand;
        else
            heap_push(&sweep->events, strands->end_ns[strand], strand);
        *after = strand + 1;
    }
    free(after_last);
}

static void pass_time(struct sweep *sweep, int64_t until_ns)
{
    if (until_ns <= sweep->now_ns)
        return;
    if (sweep->active < sweep->cores) {
        double idle_ns =
            (double)(until_ns - sweep->now_ns) * (double)(sweep->cores - max_i64(sweep->active, 0));
        sweep->idle_ns += idle_ns;
        sweep->share_ns += sweep->active > 0 ? idle_ns / (double)sweep->active : 0;
    }
    sweep->now_ns = until_ns;
}

/* Ends the strand, and those after it on its thread as long as they are the next thing to happen.
 */
static void end_strands(struct sweep *sweep, strand_id strand)
{
    const int64_t *end_ns = sweep->workload->graph->strands.end_ns;
    int64_t others_ns = sweep->events.count ? sweep->events.items[0].key : INT64_MAX;
    do {
        pass_time(sweep, end_ns[strand]);
        struct sweep_strand *ended = &sweep->strands.items[strand];
        ended->share_at_end_ns = sweep->share_ns;
        sweep->active += (int64_t)ended->released - 1;
        strand = ended->next_on_thread;
    } while (strand && end_ns[strand] <= others_ns);
    if (strand)
        heap_push(&sweep->events, end_ns[strand], strand);
}

static void run_sweep(struct sweep *sweep)
{
    const struct workload *workload = sweep->workload;
    vector_reserve(&sweep->strands, workload->graph->strands.count);
    link_strands(sweep);
    while (sweep->events.count) {
        struct heap_entry event = heap_pop(&sweep->events);
        if (event.value & IS_START) {
            pass_time(sweep, event.key);
            sweep->active++;
            sweep->blame_ns[workload_code(workload, event.value & ~IS_START)] -= sweep->share_ns;
        } else {
            end_strands(sweep, event.value);
        }
    }
    pass_time(sweep, workload->trace->elapsed_ns);

    for (strand_id strand = 0; strand < workload->graph->strands.count; strand++) {
        if (graph_is_junction(workload->graph, strand))
            continue;
        strand_id releaser = workload->releasers.items[strand];
        double before_ns = releaser == NO_ID ? 0 : sweep->strands.items[releaser].share_at_end_ns;
        double blame_ns = sweep->strands.items[strand].share_at_end_ns - before_ns;
        if (blame_ns > 0)
            sweep->blame_ns[workload_code(workload, strand)] += blame_ns;
    }
    vector_free(&sweep->strands);
    vector_free(&sweep->events);
}

static void add_thread_times(struct core_time *time, const struct trace *trace)
{
    VECTOR_EACH(thread, &trace->threads) {
        time->use_ns[CORE_WORK] += thread->times.work_ns;
        time->use_ns[CORE_LOCK_WAIT] += thread->times.lock_wait_ns;
        time->use_ns[CORE_BLOCKED] += thread->times.blocked_ns;
        time->use_ns[CORE_PREEMPTED] += thread->times.preempted_ns;
        time->use_ns[CORE_RECORDER] += max_i64(thread->times.recorder_ns, 0);
    }
}

/* Scales those uses down, if need be, to fit into `left_ns`, and takes them from it. */
static void fit(struct core_time *time, enum core_use first, enum core_use last, int64_t *left_ns)
{
    int64_t wanted_ns = 0;
    for (enum core_use use = first; use <= last; use++)
        wanted_ns += time->use_ns[use];
    double scale = wanted_ns > *left_ns ? ratio(*left_ns, wanted_ns) : 1;
    for (enum core_use use = first; use <= last; use++) {
        time->use_ns[use] = min_i64(llround((double)time->use_ns[use] * scale), *left_ns);
        *left_ns -= time->use_ns[use];
    }
}

/* Time on a CPU is certain. A thread that waits wastes a core only if no other thread takes it,
 * so with more threads than cores the waits get what is left over. */
static void share_out(struct core_time *time, bool has_spare_threads, int64_t in_calls_ns)
{
    int64_t left_ns = time->total_ns;
    fit(time, CORE_WORK, CORE_RUNTIME, &left_ns);
    fit(time, CORE_RECORDER, CORE_RECORDER, &left_ns);
    if (!has_spare_threads)
        fit(time, CORE_LOCK_WAIT, CORE_PREEMPTED, &left_ns);
    fit(time, CORE_NOTHING_READY, CORE_NOTHING_READY, &left_ns);
    if (has_spare_threads)
        fit(time, CORE_LOCK_WAIT, CORE_PREEMPTED, &left_ns);
    /* What is ready and not running in a job is mostly on its way from one rank to another. */
    int64_t passing_ns = min_i64(left_ns, in_calls_ns);
    time->use_ns[CORE_RUNTIME] += passing_ns;
    time->use_ns[CORE_READY_NOT_RUN] = left_ns - passing_ns;
}

/* A thread that was woken for a strand, and found no CPU, was preempted too. */
static void blame_late_wakes(struct core_time *time, const struct workload *workload)
{
    const struct strands *strands = &workload->graph->strands;
    int64_t late_ns = 0;
    for (strand_id strand = 0; strand < strands->count; strand++) {
        strand_id releaser = workload->releasers.items[strand];
        if (strands->held_off_ns[strand] && releaser != NO_ID &&
            strands->thread[releaser] != strands->thread[strand])
            late_ns += max_i64(min_i64(strands->held_off_ns[strand],
                                       strands->begin_ns[strand] - strands->end_ns[releaser]),
                               0);
    }
    late_ns = min_i64(late_ns, time->use_ns[CORE_READY_NOT_RUN]);
    time->use_ns[CORE_READY_NOT_RUN] -= late_ns;
    time->use_ns[CORE_PREEMPTED] += late_ns;
}

struct core_time core_time_of(const struct workload *workload, const struct overhead *overhead)
{
    const struct trace *trace = workload->trace;
    struct crowding crowding = crowding_of(trace);
    struct core_time time = {.cores = crowding.cores_used,
                             .use_ns[CORE_RUNTIME] = overhead->scheduling_ns};
    if (__builtin_mul_overflow(trace->elapsed_ns, time.cores, &time.total_ns))
        return (struct core_time){.cores = time.cores};
    add_thread_times(&time, trace);

    size_t stretch_count = workload->graph->stretches.count;
    struct sweep sweep = {.workload = workload,
                          .cores = time.cores,
                          .blame_ns = memory_zeroed(stretch_count, sizeof(double))};
    run_sweep(&sweep);
    time.use_ns[CORE_NOTHING_READY] = llround(sweep.idle_ns);
    int64_t in_calls_ns = 0;
    VECTOR_EACH(thread, &trace->threads)
        in_calls_ns += thread->communication_ns + thread->setup_ns;
    share_out(&time, crowding.threads > time.cores, in_calls_ns);
    blame_late_wakes(&time, workload);

    double kept = ratio(time.use_ns[CORE_NOTHING_READY], llround(sweep.idle_ns));
    for (stretch_id stretch = 0; stretch < stretch_count; stretch++)
        stretch_totals_add(&time.causes, stretch, (int64_t)(sweep.blame_ns[stretch] * kept));
    stretch_totals_rank(&time.causes);
    free(sweep.blame_ns);
    return time;
}

void core_time_free(struct core_time *time)
{
    vector_free(&time->causes);
}

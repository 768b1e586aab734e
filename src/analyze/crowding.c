#include "analyze/crowding.h"

#include "base/numbers.h"
#include "model/machine.h"

#include <math.h>

enum {
    PREEMPTED_ONE_IN = 10
};

struct crowding crowding_of(const struct trace *trace)
{
    int64_t work_ns = 0;
    int64_t preempted_ns = 0;
    VECTOR_EACH(thread, &trace->threads) {
        work_ns += thread->times.work_ns;
        preempted_ns += thread->times.preempted_ns;
    }
    struct crowding crowding = {
        .threads = trace_peak_threads(trace),
        .usable_cores = trace_is_job(trace) && trace->job.cores
                            ? trace->job.cores
                            : trace_usable_cores(trace) * (double)trace_host_count(trace),
    };
    double cores = crowding.usable_cores ? ceil(crowding.usable_cores) : crowding.threads;
    crowding.cores_used = (uint32_t)fmax(fmin(cores, crowding.threads), 1);
    /* A program's own threads and processes may only sleep, and so may the first beside a pool. */
    bool is_one_pool = (trace->processes.count == 1 || trace_is_job(trace)) &&
                       !trace_has_note(trace, NOTE_SPINNING_UNSEEN) &&
                       !trace_has_note(trace, NOTE_SPAN_AS_SCHEDULED);
    bool is_oversized = is_one_pool && crowding.threads > cores + 1;
    crowding.is_crowded = crowding.usable_cores && crowding.threads > crowding.usable_cores &&
                          (is_oversized || preempted_ns > work_ns / PREEMPTED_ONE_IN);
    if (!is_oversized && (double)work_ns < cores * (double)trace->elapsed_ns / 2)
        crowding.preempted_share = ratio(preempted_ns, work_ns + preempted_ns);
    return crowding;
}

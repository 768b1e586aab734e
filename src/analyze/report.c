#include "analyze/report.h"

#include "base/numbers.h"

/* A program that starts its own threads might start more on a larger machine. */
static struct scaling predict(const struct workload *workload, enum prediction_doubt doubt)
{
    static const uint32_t cores[] = {2, 4, 8, 16, 64};
    uint32_t most = doubt == DOUBT_NONE ? UINT32_MAX : trace_peak_threads(workload->trace);
    size_t count = 1;
    while (count < COUNT_OF(cores) && cores[count] <= most)
        count++;
    return scale_predict(workload, cores, count);
}

struct report report_of(const struct workload *workload, const struct parallelism_profile *profile)
{
    struct report report = {.doubt = prediction_doubt_of(workload)};
    struct burdened_path path = burdened_path_of(workload);
    report.limit = limit_of(workload, profile, &path, &report.verdict);
    if (!workload->trace->metric)
        report.queues = service_queues_of(workload);
    if (report.queues.is_service) {
        report.fixes =
            lock_fixes_of(workload, rounded_size(report.queues.pools.items->times.running.total));
    } else if (report.verdict.conclusion != CONCLUSION_NOTHING_PARALLEL) {
        struct overhead overhead = {0};
        bool has_cpu_times = !workload->trace->metric && !workload->trace->is_imported;
        if (has_cpu_times) {
            overhead = overhead_of(workload);
            report.core_time = core_time_of(workload, &overhead);
        }
        if (has_cpu_times && report.doubt < DOUBT_ONE_THREAD && !lacks_much_work(workload->trace))
            report.scaling = predict(workload, report.doubt);
        if (!workload->trace->metric && trace_is_job(workload->trace))
            report.lateness = lateness_of(workload);
        report.fixes = fixes_of(workload, &overhead, &report.core_time, &path, &report.lateness);
        overhead_free(&overhead);
    }
    burdened_path_free(&path);
    return report;
}

void report_free(struct report *report)
{
    scaling_free(&report->scaling);
    core_time_free(&report->core_time);
    vector_free(&report->fixes);
    lateness_free(&report->lateness);
    queues_free(&report->queues);
}

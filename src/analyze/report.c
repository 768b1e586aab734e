#include "analyze/report.h"

#include "base/numbers.h"

struct report report_of(const struct workload *workload, const struct parallelism_profile *profile)
{
    static const uint32_t cores[] = {2, 4, 8, 16, 64};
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
        if (!workload->trace->metric) {
            overhead = overhead_of(workload);
            report.core_time = core_time_of(workload, &overhead);
        }
        if (!workload->trace->metric && report.doubt < DOUBT_ONE_THREAD)
            report.scaling = scale_predict(workload, cores, COUNT_OF(cores), NULL);
        report.fixes = fixes_of(workload, &overhead, &report.core_time, &path);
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
    queues_free(&report->queues);
}

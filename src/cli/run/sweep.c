/* One run for each of several numbers of threads, and the differential profile. */
#include "render/sweep.h"
#include "analyze/scale.h"
#include "cli/measuring.h"
#include "cli/run/request.h"
#include "cli/study.h"
#include "format/layout.h"

#include <math.h>

struct sweep {
    size_t count; /* at least 2 */
    char **paths;
    sweep_points points;
    struct measured_run ends[2]; /* the first run and the last */
};

/* out.strand becomes out.4t.strand. */
static char *output_for_count(const char *output, uint32_t threads)
{
    size_t length = strlen(output);
    size_t suffix_length = strlen(RECORDING_SUFFIX);
    while (length > 1 && output[length - 1] == '/')
        length--;
    if (length > suffix_length &&
        strncmp(output + length - suffix_length, RECORDING_SUFFIX, suffix_length) == 0)
        length -= suffix_length;
    return memory_printf("%.*s.%ut" RECORDING_SUFFIX, (int)length, output, threads);
}

static bool record_all(struct request *request, struct sweep *sweep, struct error *error)
{
    const char *output = request->launch.output;
    for (size_t i = 0; i < sweep->count; i++) {
        request->launch.threads = request->threads.items[i];
        char *wanted = output ? output_for_count(output, request->launch.threads) : NULL;
        request->launch.output = wanted;
        sweep->paths[i] = request_record(request, error);
        request->launch.output = output;
        free(wanted);
        if (!sweep->paths[i])
            return false;
    }
    return true;
}

static bool measure_recordings(const struct request *request, struct sweep *sweep,
                               struct error *error)
{
    char *ends[] = {sweep->paths[0], sweep->paths[sweep->count - 1]};
    bool ok = measure_pair(sweep->ends, ends, request->metric, error);
    for (size_t i = 0; ok && i < sweep->count; i++) {
        struct measured_run between = {0};
        const struct measured_run *run = i == 0                  ? &sweep->ends[0]
                                         : i + 1 == sweep->count ? &sweep->ends[1]
                                                                 : &between;
        if (run == &between)
            ok = measure_recording(&between, sweep->paths[i], request->metric, error);
        vector_push(&sweep->points, sweep_point_of(request->threads.items[i], run));
        vector_last(&sweep->points).recording = sweep->paths[i];
        measured_run_free(&between);
    }
    return ok;
}

/* From the first recording, in time whatever the metric. */
static bool predict(struct sweep *sweep, struct error *error)
{
    struct study study;
    bool ok = study_read(&study, &(struct invocation){0}, sweep->paths[0], STUDY_EDGES, error);
    if (ok && sweep_can_predict(&study.graph)) {
        count_vector cores = {0};
        VECTOR_EACH(point, &sweep->points)
            vector_push(&cores, (uint32_t)ceil(point->cores));
        struct scaling scaling = scale_predict(&study.workload, cores.items, cores.count);
        for (size_t i = 0; i < scaling.predictions.count; i++)
            sweep->points.items[i].predicted_ns = scaling.predictions.items[i].elapsed;
        scaling_free(&scaling);
        vector_free(&cores);
    }
    study_free(&study);
    return ok;
}

static bool measure_online(struct request *request, struct sweep *sweep, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < sweep->count; i++) {
        struct measured_run *run = &sweep->ends[i > 0];
        measured_run_free(run);
        trace_init(&run->trace);
        request->launch.threads = request->threads.items[i];
        struct graph_sink *fold = stretch_profile_start();
        ok = request_load(request, &run->trace, fold, error);
        run->profile = stretch_profile_finish(fold);
        vector_push(&sweep->points, sweep_point_of(request->launch.threads, run));
    }
    return ok;
}

static bool print_sweep(struct request *request, struct sweep *sweep, struct error *error)
{
    struct diff diff = diff_of(&sweep->ends[0], &sweep->ends[1]);
    if (!request->metric)
        sweep_charge(&sweep->points, &diff);
    render_sweep(&request->out, &sweep->points, &diff);
    bool ok = request_save_taskprof(request, (struct taskprof_findings){.diff = &diff}, error);
    diff_free(&diff);
    return ok;
}

bool run_sweep(struct request *request, struct error *error)
{
    size_t count = request->threads.count;
    struct sweep sweep = {.count = count, .paths = memory_zeroed(count, sizeof(char *))};
    bool is_online = request->launch.online;
    bool ok =
        is_online ? measure_online(request, &sweep, error) : record_all(request, &sweep, error);
    request_prepare_to_print();
    if (ok && !request->quiet) {
        ok = is_online || (measure_recordings(request, &sweep, error) && predict(&sweep, error));
        ok = ok && print_sweep(request, &sweep, error);
    }
    for (size_t i = 0; i < sweep.count; i++)
        free(sweep.paths[i]);
    free(sweep.paths);
    vector_free(&sweep.points);
    measured_run_free(&sweep.ends[0]);
    measured_run_free(&sweep.ends[1]);
    return ok;
}

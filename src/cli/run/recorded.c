/* One recording, into which --runs merges the later runs. */
#include "cli/run/request.h"
#include "cli/verbs/report.h"
#include "load/recording/merge.h"

static bool merge_later_runs(struct request *request, const char *path, struct error *error)
{
    struct merge *merge = merge_start();
    bool ok = true;
    for (uint32_t run = 0; ok && run < request->runs; run++) {
        struct trace trace;
        trace_init(&trace);
        struct graph_sink *sink = merge_begin_run(merge, &trace);
        ok = run ? request_load(request, &trace, sink, error)
                 : trace_load(&trace, path, &(struct load_options){.graph = sink}, error);
        merge_end_run(merge);
        trace_free(&trace);
    }
    ok = ok && merge_save(merge, path, error);
    merge_free(merge);
    return ok || error_add_context(error, "%s holds the first run alone", path);
}

static bool print_report(struct request *request, const char *path, struct error *error)
{
    struct output *out = &request->out;
    if (!answer_report(request->invocation, path, out, error))
        return false;
    output_blank_line(out);
    output_line(out, STYLE_FAINT, "Saved %s. See the timeline with: strandprof view", path);
    return true;
}

bool run_recorded(struct request *request, struct error *error)
{
    char *path = request_record(request, error);
    bool ok = path && (request->runs == 1 || merge_later_runs(request, path, error));
    request_prepare_to_print();
    ok = ok && (request->quiet || print_report(request, path, error));
    free(path);
    return ok;
}

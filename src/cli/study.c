#include "cli/study.h"

#include "model/graph_store.h"

bool require_edges(const struct trace *trace, const char *path, struct error *error)
{
    return trace->has_graph ||
           error_set(error,
                     "%s: span needs the edges between tasks, which this trace does not hold; "
                     "`strandprof summary` shows what it does",
                     path ? path : trace_text(trace, trace->command));
}

bool study_read(struct study *study, const struct invocation *invocation, const char *path,
                unsigned needs, struct error *error)
{
    *study = (struct study){0};
    struct graph_sink *store = graph_store_start();
    struct graph_sink *fold = needs & STUDY_PROFILE ? parallelism_start() : NULL;
    struct graph_tee both = graph_tee_of(store, fold ? fold : store);
    struct load_options options = {.graph = fold ? &both.sink : store,
                                   .keep_slices = needs & STUDY_SLICES,
                                   .metric = option_value(invocation, "metric")};
    bool ok = read_trace(&study->trace, path, options, error) &&
              (!(needs & STUDY_EDGES) || require_edges(&study->trace, path, error));
    study->graph = graph_store_finish(store);
    if (fold)
        study->profile = parallelism_finish(fold);
    if (ok)
        study->workload = workload_of(&study->trace, &study->graph);
    return ok;
}

void study_free(struct study *study)
{
    workload_free(&study->workload);
    parallelism_free(&study->profile);
    graph_free(&study->graph);
    trace_free(&study->trace);
}

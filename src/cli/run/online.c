/* Profiles that are computed as the program runs. */
#include "cli/run/request.h"
#include "render/parallelism.h"
#include "render/rerun_whatif.h"

bool run_online(struct request *request, struct error *error)
{
    struct trace trace;
    trace_init(&trace);
    struct graph_sink *fold = parallelism_start();
    bool ok = request_load(request, &trace, fold, error);
    struct parallelism_profile profile = parallelism_finish(fold);
    request_prepare_to_print();
    if (ok) {
        struct verdict verdict = verdict_of(&trace, &profile);
        render_parallelism(&request->out, &trace, &profile, &verdict);
        ok = request_save_taskprof(request, (struct taskprof_findings){&trace, .profile = &profile},
                                   error);
    }
    parallelism_free(&profile);
    trace_free(&trace);
    return ok;
}

bool run_online_whatif(struct request *request, struct error *error)
{
    struct rerun_search search = {.factor = request->factor, .target = request->target};
    struct trace first, later;
    trace_init(&first);
    trace_init(&later);
    struct graph_sink *fold = parallelism_start();
    struct graph_tee both = graph_tee_of(fold, rerun_begin(&search, &first));
    bool ok = request_load(request, &first, &both.sink, error);
    struct parallelism_profile real = parallelism_finish(fold);

    const struct trace *last = &first;
    while (rerun_end(&search, last) && ok) {
        trace_free(&later);
        trace_init(&later);
        last = &later;
        ok = request_load(request, &later, rerun_begin(&search, &later), error);
    }
    request_prepare_to_print();
    if (ok)
        render_rerun_whatif(&request->out, &first, &real, last, &search);
    ok = ok &&
         request_save_taskprof(
             request, (struct taskprof_findings){&first, last, &real, .causal = &search.profile},
             error);
    rerun_free(&search);
    parallelism_free(&real);
    trace_free(&first);
    trace_free(&later);
    return ok;
}

#include "analyze/changed_profile.h"
#include "cli/exporter.h"
#include "cli/measuring.h"
#include "cli/messages.h"
#include "cli/study.h"
#include "cli/taskprof_files.h"

struct findings {
    struct study study;
    struct whatif whatif;
    struct parallelism_profile causal;
    struct overhead overhead;
    struct measured_run runs[2];
    struct diff diff;
};

static void analyse(struct findings *findings)
{
    const struct study *study = &findings->study;
    findings->whatif =
        whatif_search(&study->workload, (struct whatif_options){.factor = WHATIF_DEFAULT_FACTOR,
                                                                .target = WHATIF_DEFAULT_TARGET});
    struct graph_sink *fold = parallelism_start();
    graph_feed(&study->graph, findings->whatif.costs.items, fold);
    findings->causal = parallelism_finish(fold);
    profile_restore_work(&findings->causal, &study->profile);
    findings->overhead = overhead_of(&study->workload);
}

static void free_findings(struct findings *findings)
{
    diff_free(&findings->diff);
    measured_run_free(&findings->runs[0]);
    measured_run_free(&findings->runs[1]);
    overhead_free(&findings->overhead);
    parallelism_free(&findings->causal);
    whatif_free(&findings->whatif);
    study_free(&findings->study);
}

static int run(const struct invocation *invocation, const char *directory)
{
    struct findings findings = {0};
    struct error error;
    bool has_pair = invocation->operand_count == 2;
    bool ok = study_read(&findings.study, invocation, invocation->operands[has_pair],
                         STUDY_PROFILE | STUDY_EDGES, &error) &&
              (!has_pair || measure_pair(findings.runs, invocation->operands,
                                         option_value(invocation, "metric"), &error));
    if (ok)
        analyse(&findings);
    if (ok && has_pair)
        findings.diff = diff_of(&findings.runs[0], &findings.runs[1]);
    const struct study *study = &findings.study;
    struct taskprof_findings saved = {
        &study->trace,    &study->trace,    &study->profile,    &findings.causal,
        &study->workload, &findings.whatif, &findings.overhead, has_pair ? &findings.diff : NULL};
    ok = ok && taskprof_save(directory, &saved, &error);
    if (ok && trace_has_note(&findings.study.trace, NOTE_INCOMPLETE))
        say("the recording is incomplete, so the figures cover only what was recorded");
    free_findings(&findings);
    return ok ? EXIT_SUCCESS : fail(&error);
}

static const struct exporter taskprof_exporter = {
    .name = "taskprof", .run = run, .max_traces = 2, .takes_metric = true};
EXPORTER(taskprof_exporter);

#include "render/report.h"

#include "base/numbers.h"
#include "render/cost.h"
#include "render/fixes.h"
#include "render/frames.h"
#include "render/heading.h"
#include "render/job.h"
#include "render/overhead.h"
#include "render/parallelism.h"
#include "render/queues.h"
#include "render/scale.h"
#include "render/verdict_text.h"

enum {
    LISTED_SITES = 5,
    LISTED_CLASSES = 5,
};

/* `profile` and `verdict` are NULL without a graph. */
static void render_opening(struct output *out, const struct trace *trace,
                           const struct parallelism_profile *profile, const struct verdict *verdict,
                           const char *sentence, bool is_service)
{
    struct field fields[] = {
        {"program", cell_text(trace_text(trace, trace->command))},
        {"runtime", cell_text(runtimes_text(out, trace))},
        {"threads", cell_integer(trace_peak_threads(trace))},
        {"tasks", cell_integer(trace->task_count)},
        {"elapsed_ns", cell_duration(trace->elapsed_ns)},
        {"work_ns", profile ? cost_cell(trace, profile->work) : cell_none()},
        {"span_ns", profile ? cost_cell(trace, profile->span) : cell_none()},
        {"parallelism", verdict ? cell_ratio(verdict->parallelism) : cell_none()},
        {"parallelism_is", verdict ? cell_text(bound_key(verdict->bound)) : cell_none()},
        {"complete", cell_boolean(!trace_has_note(trace, NOTE_INCOMPLETE))},
        {"verdict", cell_text(sentence)},
    };
    output_begin(out);
    output_record(out, fields, COUNT_OF(fields));
    if (is_service)
        output_field(out, "warning", cell_none());
    else
        render_crowding(out, trace);
    render_heading(out, trace);
    output_blank_line(out);
    output_line(out, STYLE_STRONG, "%s", sentence);
}

static int by_critical_share(const void *left, const void *right)
{
    return COMPARE(((const struct site_profile *)right)->critical,
                   ((const struct site_profile *)left)->critical);
}

static void render_critical_sites(struct output *out, const struct trace *trace,
                                  const struct parallelism_profile *profile)
{
    VECTOR(struct site_profile) critical = {0};
    VECTOR_EACH(row, &profile->sites)
        if (!row->site || row->critical)
            vector_push(&critical, *row);
    vector_sort(&critical, by_critical_share);
    render_site_profiles(out, trace, critical.items,
                         critical.count < LISTED_SITES ? critical.count : LISTED_SITES,
                         profile->span);
    vector_free(&critical);
}

static void render_scaling(struct output *out, const struct workload *workload,
                           const struct parallelism_profile *profile, const struct report *report)
{
    if (report->verdict.conclusion != CONCLUSION_NOTHING_PARALLEL && !report->queues.is_service) {
        output_blank_line(out);
        render_work_and_span(out, workload->trace, profile, &report->verdict);
    }
    render_speedup_row(out, workload, &report->scaling);
    if (report->doubt == DOUBT_RANKS) {
        render_job(out, workload, &report->lateness);
    } else if (report->doubt >= DOUBT_ONE_THREAD && !report->queues.is_service) {
        output_blank_line(out);
        output_line(out, STYLE_PLAIN, "  No speed-up is predicted: %s.",
                    report->doubt == DOUBT_ONE_THREAD
                        ? "loops need two threads to be seen as loops"
                        : "with work this fine, it depends on contention in the runtime");
    }
    if (report->core_time.total_ns && !trace_has_plain_ranks(workload->trace)) {
        output_blank_line(out);
        render_core_time_briefly(out, &report->core_time);
    }
}

/* `displaced` is the verdict, if a slow frame took its place at the top. */
static void render_frame_part(const struct frame_wording *wording, const char *displaced)
{
    struct output *out = wording->out;
    output_open(out, "frames", '{');
    render_frame_summary(wording);
    output_close(out, '}');
    output_blank_line(out);
    output_line(out, STYLE_PLAIN, "%s", displaced ? displaced : frames_sentence(wording));
}

void render_report(struct output *out, const struct workload *workload,
                   const struct parallelism_profile *profile, const struct report *report)
{
    const struct trace *trace = workload->trace;
    struct frame_wording frames = {out, trace, report->frames, report->frame_review};
    const char *sentence = verdict_sentence(out, workload, report);
    bool frames_lead = report_leads_with_frames(report);
    render_opening(out, trace, trace->has_graph ? profile : NULL,
                   trace->has_graph ? &report->verdict : NULL,
                   frames_lead ? frames_sentence(&frames) : sentence, report->queues.is_service);
    if (report->queues.is_service && out->format != OUTPUT_CSV)
        render_queue_tables(out, trace, &report->queues, LISTED_CLASSES);
    if (report->frames && out->format != OUTPUT_CSV)
        render_frame_part(&frames, frames_lead ? sentence : NULL);
    if (!trace->has_graph) {
        render_notes(out, trace, false);
        output_end(out);
        return;
    }
    render_scaling(out, workload, profile, report);
    render_fixes(out, workload, report);
    if (out->format == OUTPUT_JSON)
        render_critical_sites(out, trace, profile);
    const char *notes[] = {report->queues.is_service ? queues_note(out, &report->queues) : NULL,
                           report->frames ? preempted_frame_note(&frames) : NULL,
                           report->scaling.predictions.count && report->doubt != DOUBT_OWN_THREADS
                               ? prediction_caveat(workload)
                               : NULL};
    render_all_notes(out, trace, !report->queues.is_service, notes, COUNT_OF(notes));
    output_end(out);
}

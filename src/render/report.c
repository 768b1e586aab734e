#include "render/report.h"

#include "base/numbers.h"
#include "render/cost.h"
#include "render/fixes.h"
#include "render/heading.h"
#include "render/overhead.h"
#include "render/parallelism.h"
#include "render/scale.h"
#include "render/stretch_text.h"

#include <math.h>

enum {
    LISTED_SITES = 5
};

static const char *limit_reason(struct output *out, const struct workload *workload,
                                const struct limit *limit)
{
    const struct trace *trace = workload->trace;
    const char *code = stretch_label(out, trace, &workload->graph->stretches.items[limit->stretch]);
    const char *site = site_label(out, trace, limit->site);
    struct short_text share = percent_text(limit->share);
    switch (limit->kind) {
    case LIMIT_CODE:
        break;
    case LIMIT_SERIAL:
        code = "one serial stretch";
        break;
    case LIMIT_LOPSIDED:
        code = "work that is left to one thread of a team";
        break;
    case LIMIT_BLOCKED:
        code = "time blocked in one stretch";
        break;
    case LIMIT_SCHEDULING:
        code = arena_printf(&out->texts, "scheduling for %s", site);
        break;
    case LIMIT_LOCK:
        return arena_printf(&out->texts, "the lock at %s is held for %s of the work", site,
                            share.text);
    }
    return arena_printf(&out->texts, "%s is %s of the critical path", code, share.text);
}

static const char *limit_sentence(struct output *out, const struct workload *workload,
                                  const struct report *report)
{
    const struct trace *trace = workload->trace;
    const struct verdict *verdict = &report->verdict;
    enum limit_kind kind = report->limit.kind;
    if (verdict->divisible && kind <= LIMIT_LOPSIDED)
        return arena_printf(&out->texts,
                            "Its loops can use more threads, but the %s outside them cap the "
                            "speed-up at about %s.",
                            cost_text(trace, workload->firm_span).text,
                            ratio_text(verdict->useful_cores).text);
    const char *opening = kind == LIMIT_LOPSIDED ? "As it is shared out now, more"
                          : kind != LIMIT_LOCK && trace_has_note(trace, NOTE_SPINNING_UNSEEN)
                              ? "With the threads that it starts now, more"
                              : "More";
    const char *reason = limit_reason(out, workload, &report->limit);
    int64_t cores = llround(verdict->useful_cores);
    if (cores < 2)
        return arena_printf(&out->texts, "%s cores will hardly help: %s.", opening, reason);
    return arena_printf(&out->texts, "%s than about %s cores will not help: %s.", opening,
                        count_text(cores).text, reason);
}

/* Returns NULL unless scheduling is the first thing to fix, and outweighs the work. */
static const char *too_fine_sentence(struct output *out, const struct workload *workload,
                                     const struct report *report)
{
    const struct fix *first = report->fixes.items;
    if (!report->fixes.count || first->kind != FIX_FINE_TASKS ||
        workload->scheduling_total_ns <= workload->work)
        return NULL;
    return arena_printf(
        &out->texts, "Its work is cut too fine: scheduling takes %s, for %s of work.",
        duration_text(workload->scheduling_total_ns).text, duration_text(workload->work).text);
}

static const char *verdict_sentence(struct output *out, const struct workload *workload,
                                    const struct report *report)
{
    const struct verdict *verdict = &report->verdict;
    const char *too_fine = too_fine_sentence(out, workload, report);
    if (too_fine)
        return too_fine;
    switch (verdict->conclusion) {
    case CONCLUSION_NOTHING_PARALLEL:
        return "No tasks, parallel regions or threads were recorded: the program ran serially.";
    case CONCLUSION_LIMITED:
        return limit_sentence(out, workload, report);
    case CONCLUSION_AMPLE:
        return arena_printf(&out->texts, "There is enough parallel work for about %s cores.",
                            ratio_text(verdict->parallelism).text);
    case CONCLUSION_OPEN:
        break;
    }
    if (verdict->bound != BOUND_AT_LEAST)
        return "This run cannot show how far the program would scale.";
    if (verdict->divisible)
        return "Its loops are split by the number of threads, so more threads would find more "
               "parallel work.";
    return "The span is too short for one run to measure, so the parallelism may be much higher.";
}

/* `profile` and `verdict` are NULL without a graph. */
static void render_opening(struct output *out, const struct trace *trace,
                           const struct parallelism_profile *profile, const struct verdict *verdict,
                           const char *sentence)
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

void render_report(struct output *out, const struct workload *workload,
                   const struct parallelism_profile *profile, const struct report *report)
{
    const struct trace *trace = workload->trace;
    const struct verdict *verdict = &report->verdict;
    render_opening(out, trace, profile, verdict, verdict_sentence(out, workload, report));
    if (verdict->conclusion != CONCLUSION_NOTHING_PARALLEL) {
        output_blank_line(out);
        render_work_and_span(out, trace, profile, verdict);
    }
    render_speedup_row(out, workload, &report->scaling);
    if (report->doubt >= DOUBT_ONE_THREAD) {
        output_blank_line(out);
        output_line(out, STYLE_PLAIN, "  No speed-up is predicted: %s.",
                    report->doubt == DOUBT_ONE_THREAD
                        ? "loops need two threads to be seen as loops"
                        : "with work this fine, it depends on contention in the runtime");
    }
    if (report->core_time.total_ns) {
        output_blank_line(out);
        render_core_time_briefly(out, &report->core_time);
    }
    render_fixes(out, workload, &report->fixes, verdict->divisible);
    if (out->format == OUTPUT_JSON)
        render_critical_sites(out, trace, profile);
    const char *caveat = report->scaling.predictions.count ? prediction_caveat(workload) : NULL;
    render_notes_after(out, trace, &caveat, 1);
    output_end(out);
}

void render_report_without_graph(struct output *out, const struct trace *trace)
{
    render_opening(out, trace, NULL, NULL,
                   "Span and parallelism need the edges between tasks, which this trace does not "
                   "hold. See what it does hold with: strandprof summary");
    render_notes(out, trace, false);
    output_end(out);
}

#include "render/report.h"

#include "base/numbers.h"
#include "render/heading.h"
#include "render/parallelism.h"
#include "render/site_text.h"

enum {
    SHOWN_SITES = 5
};

static int by_critical_share(const void *left, const void *right)
{
    return COMPARE(((const struct site_profile *)right)->critical,
                   ((const struct site_profile *)left)->critical);
}

static const char *limit_sentence(struct output *out, const struct trace *trace,
                                  const struct parallelism_profile *profile,
                                  const struct verdict *verdict, const struct site_profile *worst)
{
    struct short_text cores = ratio_text(verdict->useful_cores);
    if (verdict->divisible)
        return arena_printf(&out->texts,
                            "Its loops can use more threads, but the %s outside them cap the "
                            "speed-up at about %s.",
                            duration_text(profile->firm_span).text, cores.text);
    return arena_printf(
        &out->texts, "More than about %s cores will not help: %s is %s of the critical path.",
        cores.text, worst->site ? site_label(out, trace, worst->site) : "serial code",
        percent_text(ratio(worst->critical, profile->span)).text);
}

static const char *verdict_sentence(struct output *out, const struct trace *trace,
                                    const struct parallelism_profile *profile,
                                    const struct verdict *verdict, const struct site_profile *worst)
{
    struct short_text parallelism = ratio_text(verdict->parallelism);
    switch (verdict->conclusion) {
    case CONCLUSION_NOTHING_PARALLEL:
        return "No tasks, parallel regions or threads were recorded: the program ran serially.";
    case CONCLUSION_LIMITED:
        return limit_sentence(out, trace, profile, verdict, worst);
    case CONCLUSION_AMPLE:
        return arena_printf(&out->texts, "There is enough parallel work for about %s cores.",
                            parallelism.text);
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

void render_report(struct output *out, const struct trace *trace,
                   const struct parallelism_profile *profile, const struct verdict *verdict)
{
    VECTOR(struct site_profile) critical = {0};
    VECTOR_EACH(row, &profile->sites)
        if (!row->site || row->critical)
            vector_push(&critical, *row);
    vector_sort(&critical, by_critical_share);

    output_begin(out);
    const char *sentence = verdict_sentence(out, trace, profile, verdict, critical.items);
    struct field fields[] = {
        {"program", cell_text(trace_text(trace, trace->command))},
        {"runtime", cell_text(runtimes_text(out, trace))},
        {"threads", cell_integer(trace_peak_threads(trace))},
        {"tasks", cell_integer(trace->task_count)},
        {"elapsed_ns", cell_duration(trace->elapsed_ns)},
        {"work_ns", cell_duration(profile->work)},
        {"span_ns", cell_duration(profile->span)},
        {"parallelism", cell_ratio(verdict->parallelism)},
        {"parallelism_is", cell_text(bound_key(verdict->bound))},
        {"complete", cell_boolean(verdict->complete)},
        {"verdict", cell_text(sentence)},
    };
    output_record(out, fields, COUNT_OF(fields));
    render_heading(out, trace);
    output_blank_line(out);
    output_line(out, STYLE_STRONG, "%s", sentence);
    if (out->format == OUTPUT_JSON ||
        (out->format == OUTPUT_TEXT && verdict->conclusion != CONCLUSION_NOTHING_PARALLEL)) {
        output_blank_line(out);
        render_work_and_span(out, profile, verdict);
        output_blank_line(out);
        output_line(out, STYLE_STRONG, "What holds the critical path");
        render_site_profiles(out, trace, critical.items,
                             critical.count < SHOWN_SITES ? critical.count : SHOWN_SITES,
                             profile->span);
    }
    render_notes(out, trace, true);
    output_end(out);
    vector_free(&critical);
}

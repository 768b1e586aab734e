#include "render/parallelism.h"

#include "base/numbers.h"
#include "render/cost.h"
#include "render/heading.h"
#include "render/site_text.h"

const char *bound_key(enum bound bound)
{
    static const char *const keys[] = {[BOUND_EXACT] = "exact",
                                       [BOUND_AT_LEAST] = "at_least",
                                       [BOUND_AT_MOST] = "at_most",
                                       [BOUND_NEITHER] = "as_scheduled"};
    return keys[bound];
}

void render_work_and_span(struct output *out, const struct trace *trace,
                          const struct parallelism_profile *profile, const struct verdict *verdict)
{
    output_line(out, STYLE_PLAIN, "  %s %s    span %s    parallelism %s%s%s",
                trace->is_imported ? "time in slices" : "work",
                cost_text(trace, profile->work).text, cost_text(trace, profile->span).text,
                verdict->bound == BOUND_AT_LEAST  ? "at least "
                : verdict->bound == BOUND_AT_MOST ? "at most "
                                                  : "",
                ratio_text(verdict->parallelism).text,
                verdict->bound == BOUND_NEITHER ? ", as scheduled in this run" : "");
}

void render_site_profiles(struct output *out, const struct trace *trace,
                          const struct site_profile *rows, size_t count, int64_t span)
{
    static const struct column columns[] = {
        SITE_COLUMNS("site"),
        {"tasks", "tasks"},
        {"work_ns", "work"},
        {"span_ns", "span"},
        {"parallelism", "parallelism"},
        {"critical_percent", "critical path"},
        {"divisible", NULL},
    };
    struct table table = table_begin(out, "sites", columns, COUNT_OF(columns));
    for (const struct site_profile *row = rows; row < rows + count; row++) {
        struct cell parallelism = row->span ? cell_ratio(ratio(row->work, row->span)) : cell_none();
        if (row->divisible && out->format == OUTPUT_TEXT)
            parallelism =
                cell_figure(arena_printf(&out->texts, "≥ %s", ratio_text(parallelism.real).text));
        table_row(&table,
                  (struct cell[]){SITE_CELLS(out, trace, row->site), cell_integer(row->tasks),
                                  cost_cell(trace, row->work), cost_cell(trace, row->span),
                                  parallelism, cell_percent(ratio(row->critical, span)),
                                  cell_boolean(row->divisible)});
    }
    table_end(&table);
    for (size_t i = 0; i < count && !site_hint(out, trace, rows[i].site); i++)
        continue;
}

void render_parallelism(struct output *out, const struct trace *trace,
                        const struct parallelism_profile *profile, const struct verdict *verdict)
{
    output_begin(out);
    render_heading(out, trace);
    output_blank_line(out);
    render_work_and_span(out, trace, profile, verdict);
    output_blank_line(out);
    output_field(out, "tasks", cell_integer(trace->task_count));
    output_field(out, "work_ns", cost_cell(trace, profile->work));
    output_field(out, "span_ns", cost_cell(trace, profile->span));
    output_field(out, "parallelism", cell_ratio(verdict->parallelism));
    output_field(out, "parallelism_is", cell_text(bound_key(verdict->bound)));
    output_field(out, "complete", cell_boolean(verdict->complete));
    render_site_profiles(out, trace, profile->sites.items, profile->sites.count, profile->span);
    render_notes(out, trace, true);
    output_end(out);
}

#include "render/rerun_whatif.h"

#include "base/numbers.h"
#include "render/heading.h"
#include "render/parallelism.h"
#include "render/stretch_text.h"

static void render_regions(struct output *out, const struct trace *trace,
                           const struct rerun_search *search)
{
    static const struct column columns[] = {
        STRETCH_COLUMNS("parallelise, in this order"),
        {"critical_percent", "critical path"},
        {"parallelism_after", "parallelism after"},
    };
    struct table table = table_begin(out, "regions", columns, COUNT_OF(columns));
    VECTOR_EACH(region, &search->regions)
        table_row(&table, (struct cell[]){STRETCH_CELLS(out, trace, &region->stretch),
                                          cell_percent(region->critical_share),
                                          cell_ratio(region->parallelism_after)});
    table_end(&table);
}

void render_rerun_whatif(struct output *out, const struct trace *first_trace,
                         const struct parallelism_profile *real, const struct trace *last_trace,
                         const struct rerun_search *search)
{
    const struct parallelism_profile *after = &search->profile;
    double reached = ratio(after->work, after->span);
    struct verdict verdict = verdict_of(first_trace, real);
    output_begin(out);
    render_heading(out, first_trace);
    output_blank_line(out);
    render_work_and_span(out, first_trace, real, &verdict);
    output_blank_line(out);
    output_field(out, "parallelism", cell_ratio(verdict.parallelism));
    output_field(out, "parallelism_after", cell_ratio(reached));
    output_field(out, "target_reached", cell_boolean(reached >= search->target));
    if (reached < search->target)
        output_line(
            out, STYLE_STRONG,
            "A parallelism of %s is out of reach by a factor of %g a region: the most is %s.",
            ratio_text(search->target).text, search->factor, ratio_text(reached).text);
    else if (search->regions.count)
        output_line(out, STYLE_STRONG,
                    "Parallelising %zu region%s by a factor of %g would give a parallelism of %s.",
                    search->regions.count, plural(search->regions.count), search->factor,
                    ratio_text(reached).text);
    else
        output_line(out, STYLE_STRONG, "The parallelism is above the target of %s already.",
                    ratio_text(search->target).text);
    output_blank_line(out);
    if (search->regions.count || out->format != OUTPUT_TEXT) {
        render_regions(out, first_trace, search);
        output_blank_line(out);
        output_line(out, STYLE_STRONG, "The profile after that");
    }
    if (out->format != OUTPUT_CSV)
        render_site_profiles(out, last_trace, after->sites.items, after->sites.count, after->span);
    render_notes(out, last_trace, true);
    output_end(out);
}

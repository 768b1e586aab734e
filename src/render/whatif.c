#include "render/whatif.h"

#include "analyze/verdict.h"
#include "base/numbers.h"
#include "render/cost.h"
#include "render/heading.h"
#include "render/scale.h"
#include "render/stretch_text.h"

/* A job has none. */
static struct cell speedup_cell(double speedup)
{
    return speedup ? cell_ratio(speedup) : cell_none();
}

static const char *ending_sentence(struct output *out, const struct whatif *whatif)
{
    double target = whatif->options.target;
    struct short_text before = ratio_text(whatif->before.parallelism);
    struct short_text after = ratio_text(whatif->after.parallelism);
    bool has_regions = whatif->regions.count;
    switch (whatif->ending) {
    case WHATIF_GIVEN:
        break;
    case WHATIF_REACHED:
        if (!has_regions)
            return arena_printf(&out->texts, "Parallelism is %s, which meets the target of %g.",
                                before.text, target);
        return arena_printf(&out->texts, "Parallelism %s → %s, which meets the target of %g.",
                            before.text, after.text, target);
    case WHATIF_NEEDS_THREADS:
        return arena_printf(&out->texts,
                            "%s loops would meet the target of %g, given enough threads.",
                            has_regions ? "With these parallelised, its" : "Its", target);
    case WHATIF_TOO_FINE:
        return arena_printf(&out->texts,
                            "The target of %g is out of reach: parallelism stops at %s, where the "
                            "critical path is already parallelised or too fine to pay for a task.",
                            target, after.text);
    case WHATIF_TOO_MANY:
        return arena_printf(&out->texts,
                            "The target of %g is out of reach of %zu regions, which give "
                            "parallelism %s.",
                            target, whatif->regions.count, after.text);
    }
    return arena_printf(&out->texts, "Parallelism %s → %s.", before.text, after.text);
}

static const char *region_label(struct output *out, const struct trace *trace,
                                const struct stretch *stretch, const struct selection *selection,
                                const char *text)
{
    if (selection && selection->stretch_count > 1)
        return arena_printf(&out->texts, "%s, in %zu stretches", text, selection->stretch_count);
    return stretch_label(out, trace, stretch);
}

static bool shows_gains(const struct workload *workload, const struct whatif *whatif)
{
    return whatif->ending == WHATIF_GIVEN || !is_unjudgeable(workload->trace);
}

static void render_regions(struct output *out, const struct workload *workload,
                           const struct whatif *whatif, const struct selection *selections,
                           const char *const *texts)
{
    bool several = whatif->regions.count > 1;
    struct column columns[] = {
        STRETCH_COLUMNS("region"),
        {"work_ns", "work"},
        {"critical_ns", "on the path"},
        {"steps", "steps"},
        {"parallelism_alone", several ? "parallelism alone" : NULL},
        {"parallelism_after", several ? "with those above" : "parallelism"},
        {"speedup_alone", several ? "speed-up alone" : NULL},
        {"speedup_after", several ? "with those above" : "speed-up"},
    };
    const size_t gain_columns = 4;
    for (size_t i = COUNT_OF(columns) - gain_columns;
         !shows_gains(workload, whatif) && i < COUNT_OF(columns); i++)
        columns[i].title = NULL;
    const struct trace *trace = workload->trace;
    struct table table = table_begin(out, "regions", columns, COUNT_OF(columns));
    for (size_t i = 0; i < whatif->regions.count; i++) {
        const struct whatif_region *region = &whatif->regions.items[i];
        const struct stretch *stretch = &workload->graph->stretches.items[region->stretch];
        const char *label = region_label(out, trace, stretch, selections ? &selections[i] : NULL,
                                         texts ? texts[i] : NULL);
        table_row(&table,
                  (struct cell[]){
                      cell_text(label), STRETCH_PLACE_CELLS(trace, stretch),
                      cost_cell(trace, region->work), cost_cell(trace, region->critical),
                      cell_integer(region->steps), cell_ratio(region->alone.parallelism),
                      cell_ratio(region->after.parallelism), speedup_cell(region->alone.speedup),
                      speedup_cell(region->after.speedup)});
    }
    table_end(&table);
}

void render_whatif(struct output *out, const struct workload *workload, const struct whatif *whatif,
                   const struct selection *selections, const char *const *texts)
{
    const struct whatif_options *options = &whatif->options;
    bool searched = whatif->ending != WHATIF_GIVEN;
    const char *sentence = ending_sentence(out, whatif);
    if (is_unjudgeable(workload->trace))
        sentence = searched ? "This run cannot show what parallelising would give, for the reasons "
                              "below. These regions held the most of its critical path."
                            : arena_printf(&out->texts,
                                           "%s That is of this run's graph alone, and is no "
                                           "forecast, for the reasons below.",
                                           sentence);
    output_begin(out);
    render_crowding(out, workload->trace);
    render_heading(out, workload->trace);
    output_field(out, "factor", cell_ratio(options->factor));
    output_field(out, "cores", cell_integer(options->cores));
    output_field(out, "target", searched ? cell_ratio(options->target) : cell_none());
    output_field(out, "target_reached",
                 searched ? cell_boolean(whatif->ending == WHATIF_REACHED) : cell_none());
    output_field(out, "parallelism", cell_ratio(whatif->before.parallelism));
    output_field(out, "parallelism_after", cell_ratio(whatif->after.parallelism));
    output_field(out, "speedup", speedup_cell(whatif->before.speedup));
    output_field(out, "speedup_after", speedup_cell(whatif->after.speedup));
    output_field(out, "gains_known", cell_boolean(shows_gains(workload, whatif)));
    output_field(out, "verdict", cell_text(sentence));
    output_blank_line(out);
    output_line(out, STYLE_STRONG, "%s", sentence);
    if (whatif->regions.count && shows_gains(workload, whatif) && whatif->before.speedup) {
        output_blank_line(out);
        output_line(
            out, STYLE_PLAIN,
            "Each region is split %g ways. Speed-up is on %s core%s, and is %s as it stands.",
            options->factor, count_text(options->cores).text, plural(options->cores),
            ratio_text(whatif->before.speedup).text);
    }
    render_regions(out, workload, whatif, selections, texts);
    bool has_loops = span_is_divisible(whatif->after.span, whatif->after.firm_span);
    const char *notes[] = {
        has_loops ? "Parallelism counts its loops as this run's threads shared them, so it is a "
                    "least figure. The speed-up shares them among all the cores."
                  : NULL,
        prediction_caveat(workload),
    };
    render_notes_after(out, workload->trace, notes, COUNT_OF(notes));
    output_end(out);
}

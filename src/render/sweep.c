#include "render/sweep.h"

#include "base/numbers.h"
#include "render/cost.h"
#include "render/diff.h"
#include "render/heading.h"
#include "render/table.h"

static struct cell speedup_cell(struct output *out, double speedup)
{
    if (!speedup)
        return cell_none();
    return out->format == OUTPUT_TEXT ? cell_figure(arena_printf(&out->texts, "%.2f", speedup))
                                      : cell_ratio(speedup);
}

static void render_points(struct output *out, const struct trace *trace, const sweep_points *points)
{
    const struct sweep_point *first = points->items;
    const struct column columns[] = {
        {"threads", "threads"},
        {"elapsed_ns", "elapsed"},
        {"work_ns", "work"},
        {"span_ns", "span"},
        {"speedup", "speed-up"},
        {"predicted_speedup", first->predicted_ns ? "predicted" : NULL},
        {"recording", first->recording ? "recording" : NULL},
    };
    struct table table = table_begin(out, "runs", columns, COUNT_OF(columns));
    VECTOR_EACH(point, points)
        table_row(&table, (struct cell[]){
                              cell_integer(point->asked_threads),
                              cell_duration(point->elapsed_ns),
                              cost_cell(trace, point->work),
                              cost_cell(trace, point->span),
                              speedup_cell(out, sweep_speedup(points, point)),
                              speedup_cell(out, sweep_predicted_speedup(points, point)),
                              point->recording ? cell_text(point->recording) : cell_none(),
                          });
    table_end(&table);
}

static void render_warnings(struct output *out, const sweep_points *points)
{
    const struct sweep_point *last = &vector_last(points);
    if (last->cores < last->asked_threads)
        output_line(out, STYLE_WARNING,
                    "Only %g core%s could be used, so runs on more threads cannot be faster.",
                    last->cores, last->cores == 1 ? "" : "s");
    const struct sweep_point *disturbed = sweep_disturbed_run(points);
    if (disturbed)
        output_line(out, STYLE_WARNING,
                    "The machine was busy: the run on %u thread%s waited %s for a CPU, so the "
                    "speed-ups mean little.",
                    disturbed->asked_threads, plural(disturbed->asked_threads),
                    duration_text(disturbed->preempted_ns).text);
    if (last->threads == points->items[0].threads)
        output_line(
            out, STYLE_WARNING,
            "The program made %u thread%s in both the first run and the last. If an argument "
            "sets their number, put {threads} there.",
            last->threads, plural(last->threads));
}

static void render_shortfall(struct output *out, const sweep_points *points,
                             const struct diff *diff)
{
    enum {
        NOTABLE_PERCENT = 5
    };
    const struct sweep_point *last = &vector_last(points);
    int64_t shortfall_ns = sweep_shortfall_ns(points);
    output_field(out, "shortfall_ns", cell_duration(shortfall_ns));
    if (shortfall_ns <= last->elapsed_ns / 100 * NOTABLE_PERCENT)
        return;
    output_line(
        out, STYLE_PLAIN,
        "On %u threads it took %s longer than predicted, and added work explains %s of that.",
        last->asked_threads, duration_text(shortfall_ns).text,
        percent_text(ratio(diff->total.charged_ns, shortfall_ns)).text);
    output_blank_line(out);
}

void render_sweep(struct output *out, const sweep_points *points, const struct diff *diff)
{
    output_begin(out);
    render_heading(out, &diff->after->trace);
    output_blank_line(out);
    render_warnings(out, points);
    render_diff_verdict(out, diff);
    output_blank_line(out);
    render_points(out, &diff->after->trace, points);
    output_blank_line(out);
    if (!points->items[0].predicted_ns) {
        output_line(out, STYLE_FAINT,
                    "There is no predicted speed-up, which needs a recording with tasks or loops.");
        output_blank_line(out);
    }
    if (diff->is_charged)
        render_shortfall(out, points, diff);
    output_line(out, STYLE_STRONG, "From %u thread%s to %u", points->items[0].asked_threads,
                plural(points->items[0].asked_threads), vector_last(points).asked_threads);
    if (out->format != OUTPUT_CSV)
        render_diff_tables(out, diff);
    render_diff_notes(out, diff);
    output_end(out);
}

#include "render/path.h"

#include "base/numbers.h"
#include "render/cost.h"
#include "render/heading.h"
#include "render/stretch_text.h"

enum {
    /* Text gathers steps that are less of the span than this. */
    SHOWN_STEP_ONE_IN = 200
};

static const struct column step_columns[] = {
    {"percent", "share"}, {"time_ns", "cost"}, {"count", "times"},
    {"cycle", NULL},      {"divisible", NULL}, STRETCH_COLUMNS("code"),
};

struct listing {
    struct table table;
    const struct workload *workload;
    const struct critical_path *path;
    struct path_step minor; /* the sum of those that are not shown */
    size_t minor_steps;
};

static bool is_shown(const struct listing *listing, const struct path_step *step)
{
    return listing->table.out->format != OUTPUT_TEXT ||
           step->cost >= listing->path->span / SHOWN_STEP_ONE_IN;
}

static void add_row(struct listing *listing, const struct path_step *step, const char *label)
{
    const struct trace *trace = listing->workload->trace;
    const struct stretch *stretch = &listing->workload->graph->stretches.items[step->stretch];
    table_row(&listing->table,
              (struct cell[]){cell_percent(ratio(step->cost, listing->path->span)),
                              cost_cell(trace, step->cost), cell_integer(step->count),
                              cell_integer(step->cycle), cell_boolean(step->splits),
                              cell_text(label), STRETCH_PLACE_CELLS(trace, stretch)});
}

static void add_minor_row(struct listing *listing)
{
    if (listing->minor_steps)
        add_row(listing, &listing->minor,
                arena_printf(&listing->table.out->texts, "%s short step%s along the way",
                             count_text((int64_t)listing->minor_steps).text,
                             plural(listing->minor_steps)));
    listing->minor = (struct path_step){0};
    listing->minor_steps = 0;
}

static void add_step(struct listing *listing, const struct path_step *step)
{
    if (!is_shown(listing, step)) {
        listing->minor.cost += step->cost;
        listing->minor.count += step->count;
        listing->minor_steps++;
        return;
    }
    struct output *out = listing->table.out;
    const struct stretch *stretch = &listing->workload->graph->stretches.items[step->stretch];
    const char *label = stretch_label(out, listing->workload->trace, stretch);
    add_row(listing, step,
            out->format != OUTPUT_TEXT
                ? label
                : arena_printf(&out->texts, "%s%s%s", step->cycle ? "↻ " : "", label,
                               step->splits ? ", which more threads would split" : ""));
}

void render_path(struct output *out, const struct workload *workload,
                 const struct critical_path *path)
{
    const struct trace *trace = workload->trace;
    output_begin(out);
    render_heading(out, trace);
    output_blank_line(out);
    output_field(out, "span_ns", cost_cell(trace, path->span));
    output_field(out, "strands", cell_integer(path->strands));
    output_line(out, STYLE_STRONG, "The critical path is %s, in %s strand%s",
                cost_text(trace, path->span).text, count_text((int64_t)path->strands).text,
                plural(path->strands));

    struct listing listing = {table_begin(out, "steps", step_columns, COUNT_OF(step_columns)),
                              .workload = workload, .path = path};
    bool shows_cycle = false;
    VECTOR_EACH(step, &path->steps) {
        add_step(&listing, step);
        shows_cycle |= step->cycle && is_shown(&listing, step);
    }
    add_minor_row(&listing);
    table_end(&listing.table);
    if (shows_cycle)
        output_line(out, STYLE_FAINT, "  Steps marked ↻ take turns, in a loop or a recursion.");
    render_notes(out, trace, true);
    output_end(out);
}

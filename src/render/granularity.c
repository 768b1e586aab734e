#include "render/granularity.h"

#include "analyze/granularity/executions.h"
#include "base/numbers.h"
#include "render/cost.h"
#include "render/heading.h"
#include "render/site_text.h"

enum {
    MOST_ROWS_IN_TEXT = 30,
    BAR_WIDTH = 30,
};

struct subject {
    struct output *out;
    const struct trace *trace;
    const struct granularity *granularity;
};

static bool is_fault(const struct task_class *class)
{
    return class->judgement.verdict == SIZE_TOO_FINE || class->judgement.verdict == SIZE_TOO_COARSE;
}

static const char *label_of(const struct subject *subject, const struct task_class *class)
{
    return subject->granularity->is_by_class
               ? trace_text(subject->trace, site_class(subject->trace, class->site))
               : site_label(subject->out, subject->trace, class->site);
}

/* With the line that creates most of them. */
static const char *culprit_of(const struct subject *subject, const struct task_class *class)
{
    return subject->trace->sites.items[class->site].line
               ? site_label(subject->out, subject->trace, class->site)
               : label_of(subject, class);
}

static const char *advice_of(const struct subject *subject, const struct task_class *class)
{
    if (!is_fault(class))
        return NULL;
    const struct granularity *granularity = subject->granularity;
    const char *hedge = granularity->is_estimated ? "probably " : "";
    const struct task_load *load = &class->judgement.load;
    const char *count = arena_printf(&subject->out->texts, "%s execution%s",
                                     count_text((int64_t)load->count).text, plural(load->count));
    if (class->judgement.verdict == SIZE_TOO_FINE)
        return arena_printf(&subject->out->texts,
                            "%s is %stoo fine: %s of %s on average, and each costs %s to schedule. "
                            "Aim for %s or more.",
                            culprit_of(subject, class), hedge, count,
                            duration_text(rounded_size(class->judgement.mean_ns)).text,
                            duration_text(load->scheduling_ns / (int64_t)load->count).text,
                            duration_text(class->judgement.aim_ns).text);
    return arena_printf(
        &subject->out->texts,
        "%s is %stoo coarse: %s of up to %s, leaving %s of the %u cores' time idle. "
        "Aim for %s or less.",
        culprit_of(subject, class), hedge, count, duration_text(load->largest_ns).text,
        percent_text(ratio(load->idle_ns, subject->trace->elapsed_ns) / granularity->cores).text,
        granularity->cores, duration_text(class->judgement.aim_ns).text);
}

static void render_answer(const struct subject *subject)
{
    const struct granularity *granularity = subject->granularity;
    bool has_fault = false;
    VECTOR_EACH(class, &granularity->classes) {
        if (is_fault(class))
            output_line(subject->out, STYLE_STRONG, "%s", advice_of(subject, class));
        has_fault |= is_fault(class);
    }
    if (!granularity->all.count)
        output_line(subject->out, STYLE_STRONG, "No task ran to its end.");
    else if (!has_fault && granularity->cores > 1)
        output_line(subject->out, STYLE_STRONG,
                    "No tasks were too fine, or too coarse for %u cores.", granularity->cores);
    else if (!has_fault)
        output_line(subject->out, STYLE_STRONG, "No tasks were too fine.");
}

static const char *bar_of(struct output *out, uint64_t count, uint64_t most)
{
    const char *bar = count ? "▏" : "";
    for (uint64_t i = 0; i < count * BAR_WIDTH / most; i++)
        bar = arena_printf(&out->texts, "%s█", i ? bar : "");
    return bar;
}

static void render_histogram(const struct subject *subject)
{
    static const struct column columns[] = {
        {"from", "from"}, {"below", "below"}, {"count", "tasks"}, {NULL, ""}};
    const struct distribution *all = &subject->granularity->all;
    uint64_t most = 1;
    for (size_t decade = 0; decade < DECADE_COUNT; decade++)
        most = all->by_decade[decade] > most ? all->by_decade[decade] : most;
    struct table table = table_begin(subject->out, "histogram", columns, COUNT_OF(columns));
    uint64_t seen = 0;
    for (size_t decade = 0; seen < all->count; decade++) {
        uint64_t count = all->by_decade[decade];
        seen += count;
        double from = pow(10, (double)decade);
        if (seen)
            table_row(&table,
                      (struct cell[]){cost_cell(subject->trace, decade ? rounded_size(from) : 0),
                                      cost_cell(subject->trace, rounded_size(from * 10)),
                                      cell_integer(count),
                                      cell_text(bar_of(subject->out, count, most))});
    }
    table_end(&table);
}

/* One character for each decade that the whole histogram has. */
static const char *sparkline_of(const struct subject *subject, const struct distribution *sizes)
{
    static const char *const levels[] = {"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const struct distribution *all = &subject->granularity->all;
    const char *line = "";
    uint64_t seen = 0;
    for (size_t decade = 0; seen < all->count; decade++) {
        seen += all->by_decade[decade];
        uint64_t level = (sizes->by_decade[decade] * 8 + sizes->count - 1) / sizes->count;
        if (seen)
            line = arena_printf(&subject->out->texts, "%s%s", line, levels[level]);
    }
    return line;
}

static struct cell mean_cell(const struct subject *subject, const struct distribution *sizes)
{
    return subject->out->format == OUTPUT_TEXT
               ? cost_cell(subject->trace, rounded_size(sizes->mean))
               : cell_ratio(sizes->mean);
}

static void render_class(const struct subject *subject, struct table *table,
                         const struct task_class *class)
{
    static const char *const verdicts[] = {
        [SIZE_FITS] = "fits", [SIZE_TOO_FINE] = "too fine", [SIZE_TOO_COARSE] = "too coarse"};
    const struct trace *trace = subject->trace;
    const struct site *site = &trace->sites.items[class->site];
    const struct distribution *sizes = &class->sizes;
    const char *label = label_of(subject, class);
    bool is_judged = class->judgement.verdict != SIZE_UNJUDGED;
    table_row(table,
              (struct cell[]){
                  cell_text(label),
                  cell_text(site->name ? trace_text(trace, site->name) : label),
                  cell_text(site_file(trace, class->site)),
                  cell_integer(site->line),
                  cell_text(trace_text(trace, site->type)),
                  cell_integer(sizes->count),
                  mean_cell(subject, sizes),
                  cost_cell(trace, sizes->min),
                  cost_cell(trace, sizes->p5),
                  cost_cell(trace, sizes->p50),
                  cost_cell(trace, sizes->p95),
                  cost_cell(trace, sizes->max),
                  cell_text(sparkline_of(subject, sizes)),
                  is_judged ? cell_duration(class->judgement.load.scheduling_ns) : cell_none(),
                  is_judged ? cell_duration(class->judgement.load.idle_ns) : cell_none(),
                  is_judged ? cell_text(verdicts[class->judgement.verdict]) : cell_none(),
                  is_fault(class) ? cell_duration(class->judgement.aim_ns) : cell_none(),
                  is_fault(class) ? cell_text(advice_of(subject, class)) : cell_none(),
              });
}

static void render_classes(const struct subject *subject)
{
    const struct granularity *granularity = subject->granularity;
    const struct column columns[] = {{NULL, granularity->is_by_class ? "class" : "site"},
                                     {"name", NULL},
                                     {"file", NULL},
                                     {"line", NULL},
                                     {"type", "type"},
                                     {"count", "count"},
                                     {"mean", "mean"},
                                     {"min", NULL},
                                     {"p5", NULL},
                                     {"p50", "median"},
                                     {"p95", NULL},
                                     {"max", "max"},
                                     {NULL, "sizes"},
                                     {"scheduling_ns", NULL},
                                     {"idle_ns", NULL},
                                     {"verdict", "verdict"},
                                     {"aim_ns", NULL},
                                     {"advice", NULL}};
    struct table table = table_begin(subject->out, "classes", columns, COUNT_OF(columns));
    size_t hidden = 0;
    VECTOR_EACH(class, &granularity->classes) {
        if (subject->out->format != OUTPUT_TEXT || is_fault(class) ||
            class - granularity->classes.items < MOST_ROWS_IN_TEXT)
            render_class(subject, &table, class);
        else
            hidden++;
    }
    table_end(&table);
    if (hidden)
        output_line(subject->out, STYLE_FAINT, "  and %zu more, which --format csv lists", hidden);
}

static void render_overall(const struct subject *subject)
{
    struct output *out = subject->out;
    const struct trace *trace = subject->trace;
    const struct distribution *all = &subject->granularity->all;
    const struct {
        const char *key;
        int64_t size;
    } percentiles[] = {
        {"p1", all->p1}, {"p5", all->p5}, {"p50", all->p50}, {"p95", all->p95}, {"p99", all->p99}};
    output_field(out, "unit", cell_text(trace->metric ? trace_text(trace, trace->metric) : "ns"));
    output_field(out, "tasks", cell_integer(all->count));
    output_field(out, "mean", all->count ? cell_ratio(all->mean) : cell_none());
    for (size_t i = 0; i < COUNT_OF(percentiles); i++)
        output_field(out, percentiles[i].key,
                     all->count ? cell_integer(percentiles[i].size) : cell_none());
    if (!all->count)
        return;
    output_blank_line(out);
    output_text(out, STYLE_PLAIN, "  %s execution%s    mean %s",
                count_text((int64_t)all->count).text, plural(all->count),
                cost_text(trace, rounded_size(all->mean)).text);
    for (size_t i = 0; i < COUNT_OF(percentiles); i++)
        output_text(out, STYLE_PLAIN, "    %s %s", percentiles[i].key,
                    cost_text(trace, percentiles[i].size).text);
    output_blank_line(out);
}

void render_granularity(struct output *out, const struct trace *trace,
                        const struct granularity *granularity)
{
    struct subject subject = {out, trace, granularity};
    output_begin(out);
    render_heading(out, trace);
    output_blank_line(out);
    render_answer(&subject);
    render_overall(&subject);
    if (granularity->all.count || out->format != OUTPUT_TEXT) {
        output_blank_line(out);
        if (out->format != OUTPUT_CSV)
            render_histogram(&subject);
        output_blank_line(out);
        render_classes(&subject);
    }
    const char *notes[] = {
        trace->metric ? arena_printf(&out->texts, "Sizes are in %s, and verdicts rest on time.",
                                     trace_text(trace, trace->metric))
                      : NULL,
        granularity->cores == 1
            ? "On one core none is left idle, so no task can show as too coarse."
            : NULL,
        granularity->is_estimated ? "This trace does not hold the cost of scheduling: it is "
                                    "estimated from the short gaps between tasks."
                                  : NULL,
        granularity->unfinished
            ? arena_printf(&out->texts, "Executions left out because they %s: %s.",
                           trace->part.pieces ? "reach outside this part" : "had not ended",
                           count_text((int64_t)granularity->unfinished).text)
            : NULL};
    render_notes_after(out, trace, notes, COUNT_OF(notes));
    output_end(out);
}

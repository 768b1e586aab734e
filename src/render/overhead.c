#include "render/overhead.h"

#include "base/numbers.h"
#include "render/heading.h"
#include "render/stretch_text.h"

#include <math.h>

enum {
    BAR_COLUMNS = 20,
    SHOWN_CAUSES = 10,
};

static const double SMALLEST_SHOWN_SHARE = 0.005;

static const struct {
    const char *key, *title;
} uses[CORE_USE_COUNT] = {
    [CORE_WORK] = {"work", "work"},
    [CORE_RUNTIME] = {"runtime", "runtime"},
    [CORE_NOTHING_READY] = {"nothing_ready", "nothing ready to run"},
    [CORE_READY_NOT_RUN] = {"ready_not_run", "ready but not run"},
    [CORE_LOCK_WAIT] = {"lock_wait", "lock wait"},
    [CORE_BLOCKED] = {"blocked", "blocked"},
    [CORE_PREEMPTED] = {"preempted", "preempted"},
    [CORE_RECORDER] = {"recorder", "recording"},
};

static void render_title(struct output *out, const struct core_time *time)
{
    output_field(out, "cores", cell_integer(time->cores));
    if (time->cores == 1)
        output_line(out, STYLE_STRONG, "Where the one core's time went");
    else
        output_line(out, STYLE_STRONG, "Where the %s cores' time went",
                    count_text(time->cores).text);
}

static void render_uses(struct output *out, const struct core_time *time)
{
    static const struct column columns[] = {
        {NULL, "use"}, {"use", NULL}, {"time_ns", "time"}, {"percent", "share"}};
    struct table table = table_begin(out, "core_time", columns, COUNT_OF(columns));
    for (enum core_use use = 0; use < CORE_USE_COUNT; use++)
        table_row(&table, (struct cell[]){cell_text(uses[use].title), cell_text(uses[use].key),
                                          cell_duration(time->use_ns[use]),
                                          cell_percent(ratio(time->use_ns[use], time->total_ns))});
    table_end(&table);
}

void render_bar(struct output *out, double fraction)
{
    static const char *const by_eighths[] = {"░", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    int64_t eighths = llround(fraction * BAR_COLUMNS * 8);
    for (int column = 0; column < BAR_COLUMNS; column++, eighths -= 8)
        output_text(out, STYLE_PLAIN, "%s", by_eighths[max_i64(min_i64(eighths, 8), 0)]);
}

void render_core_time_briefly(struct output *out, const struct core_time *time)
{
    render_title(out, time);
    if (out->format == OUTPUT_JSON)
        render_uses(out, time);
    output_text(out, STYLE_PLAIN, "  ");
    render_bar(out, ratio(time->use_ns[CORE_WORK], time->total_ns));
    for (enum core_use use = 0; use < CORE_USE_COUNT; use++) {
        double share = ratio(time->use_ns[use], time->total_ns);
        if (use == CORE_WORK || share >= SMALLEST_SHOWN_SHARE)
            output_text(out, STYLE_PLAIN, "%s%s %s", use == CORE_WORK ? "  " : "   ",
                        uses[use].title, percent_text(share).text);
    }
    output_blank_line(out);
}

static void render_causes(struct output *out, const struct workload *workload,
                          const struct core_time *time)
{
    static const struct column columns[] = {
        STRETCH_COLUMNS("code"), {"idle_ns", "idle"}, {"percent", "share"}};
    struct table table = table_begin(out, "nothing_ready", columns, COUNT_OF(columns));
    size_t shown = 0;
    VECTOR_EACH(cause, &time->causes) {
        double share = ratio(cause->amount, time->total_ns);
        if (out->format == OUTPUT_TEXT &&
            (share < SMALLEST_SHOWN_SHARE / 10 || shown == SHOWN_CAUSES))
            break;
        if (!shown++) {
            output_blank_line(out);
            output_line(out, STYLE_STRONG, "What ran while nothing else was ready");
        }
        const struct stretch *stretch = &workload->graph->stretches.items[cause->stretch];
        table_row(&table, (struct cell[]){STRETCH_CELLS(out, workload->trace, stretch),
                                          cell_duration(cause->amount), cell_percent(share)});
    }
    table_end(&table);
}

static struct cell per_start(int64_t total_ns, uint64_t starts)
{
    return starts ? cell_duration(total_ns / (int64_t)starts) : cell_none();
}

static void render_sites(struct output *out, const struct trace *trace,
                         const struct overhead *overhead)
{
    static const struct column columns[] = {
        SITE_COLUMNS("site"),
        {"tasks", "tasks"},
        {"scheduling_ns", "scheduling"},
        {"percent", "share"},
        {"scheduling_per_task_ns", "per task"},
        {"work_per_task_ns", "work per task"},
    };
    struct table table = table_begin(out, "sites", columns, COUNT_OF(columns));
    VECTOR_EACH(row, &overhead->sites)
        table_row(&table,
                  (struct cell[]){SITE_CELLS(out, trace, row->site), cell_integer(row->starts),
                                  cell_duration(row->scheduling_ns),
                                  cell_percent(ratio(row->scheduling_ns, overhead->scheduling_ns)),
                                  per_start(row->scheduling_ns, row->starts),
                                  per_start(row->work, row->starts)});
    table_end(&table);
}

void render_overhead(struct output *out, const struct workload *workload,
                     const struct overhead *overhead, const struct core_time *time)
{
    const struct trace *trace = workload->trace;
    output_begin(out);
    render_crowding(out, trace);
    render_heading(out, trace);
    output_field(out, "elapsed_ns", cell_duration(trace->elapsed_ns));
    output_field(out, "work_ns", cell_duration(workload->work));
    output_field(out, "scheduling_ns", cell_duration(overhead->scheduling_ns));
    if (out->format != OUTPUT_CSV) {
        output_blank_line(out);
        render_title(out, time);
        render_uses(out, time);
        render_causes(out, workload, time);
    }
    output_blank_line(out);
    output_line(out, STYLE_STRONG, "Scheduling cost %s, which is %s of the work",
                duration_text(overhead->scheduling_ns).text,
                percent_text(ratio(overhead->scheduling_ns, workload->work)).text);
    render_sites(out, trace, overhead);
    render_notes(out, trace, true);
    output_end(out);
}

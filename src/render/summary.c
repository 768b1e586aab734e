#include "render/summary.h"

#include "base/numbers.h"
#include "render/cost.h"
#include "render/heading.h"
#include "render/site_text.h"

enum {
    TEXT_ROWS = 40
};

enum section {
    BY_TYPE,
    BY_NAME,
    BY_EXECUTOR,
    BY_WORKER,
    SECTIONS
};

static const char *label_of(struct output *out, const struct trace *trace, enum section section,
                            uint32_t subject)
{
    if (section == BY_EXECUTOR)
        return trace_text(trace, trace->threads.items[subject].executor);
    if (section == BY_WORKER) {
        const struct thread *thread = &trace->threads.items[subject];
        return arena_printf(&out->texts, "%u %s", subject, trace_text(trace, thread->name));
    }
    const struct site *site = &trace->sites.items[subject];
    if (section == BY_TYPE)
        return trace_text(trace, site->type);
    return site->name ? trace_text(trace, site->name) : site_label(out, trace, subject);
}

static void render_rows(struct table *table, const struct trace *trace, enum section section,
                        const char *group, const summary_rows *rows)
{
    bool is_text = table->out->format == OUTPUT_TEXT;
    for (size_t i = 0; i < rows->count && !(is_text && i == TEXT_ROWS); i++) {
        const struct summary_row *row = &rows->items[i];
        const struct tally *stats = &row->stats;
        bool any = stats->slices;
        table_row(table,
                  (struct cell[]){
                      cell_text(group),
                      cell_text(label_of(table->out, trace, section, row->subject)),
                      cell_integer(stats->slices),
                      cost_cell(trace, stats->sum_ns),
                      any ? cost_cell(trace, stats->sum_ns / (int64_t)stats->slices) : cell_none(),
                      any ? cost_cell(trace, stats->min_ns) : cell_none(),
                      any ? cost_cell(trace, stats->max_ns) : cell_none(),
                      row->workers ? cell_duration(row->work_ns) : cell_none(),
                      row->workers
                          ? cell_percent(ratio(row->work_ns, trace->elapsed_ns) / row->workers)
                          : cell_none(),
                      section == BY_EXECUTOR ? cell_integer(row->workers) : cell_none(),
                  });
    }
}

/* CSV has room for one table, so there all share it and a column tells them apart. */
static void render_tables(struct output *out, const struct trace *trace,
                          const struct summary *summary)
{
    static const char *const groups[] = {"type", "name", "executor", "worker"};
    static const char *const keys[] = {"types", "names", "executors", "workers"};
    const summary_rows *rows[] = {&summary->by_type, &summary->by_name, &summary->by_executor,
                                  &summary->by_worker};
    static const size_t columns_left_out[] = {3, 3, 0, 1};
    bool is_csv = out->format == OUTPUT_CSV;
    struct column columns[] = {
        {is_csv ? "by" : NULL, NULL},
        {"name", NULL},
        {"count", "count"},
        {"total_ns", "total"},
        {"mean_ns", "mean"},
        {"min_ns", "min"},
        {"max_ns", "max"},
        {"work_ns", "work"},
        {"utilisation_percent", "utilisation"},
        {"workers", "workers"},
    };
    struct table table;
    for (enum section section = 0; section < SECTIONS; section++) {
        columns[1].title = groups[section];
        if (rows[section]->count)
            output_blank_line(out);
        if (!is_csv || section == BY_TYPE)
            table = table_begin(out, keys[section], columns,
                                COUNT_OF(columns) - (is_csv ? 0 : columns_left_out[section]));
        render_rows(&table, trace, section, groups[section], rows[section]);
        table_end(&table);
        if (rows[section]->count > TEXT_ROWS)
            output_line(out, STYLE_FAINT, "  and %s more, which CSV and JSON list",
                        count_text((int64_t)(rows[section]->count - TEXT_ROWS)).text);
    }
}

void render_summary(struct output *out, const struct trace *trace, const struct summary *summary)
{
    output_begin(out);
    output_field(out, "slices", cell_integer(summary->all.slices));
    output_field(out, "unfinished_slices", cell_integer(summary->unfinished));
    output_field(out, "threads", cell_integer(summary->threads));
    output_field(out, "slice_ns", cost_cell(trace, summary->all.sum_ns));
    output_field(out, "tasks", cell_integer(trace->task_count));
    output_field(out, "elapsed_ns", cell_duration(trace->elapsed_ns));
    output_field(out, "utilisation_percent", cell_percent(summary->utilisation));
    output_field(out, "complete", cell_boolean(!trace_has_note(trace, NOTE_INCOMPLETE)));

    render_heading(out, trace);
    output_blank_line(out);
    output_text(out, STYLE_PLAIN, "  %s slice%s on %u thread%s",
                count_text((int64_t)summary->all.slices).text, plural(summary->all.slices),
                summary->threads, plural(summary->threads));
    if (summary->unfinished)
        output_text(out, STYLE_PLAIN, ", and %s unfinished",
                    count_text((int64_t)summary->unfinished).text);
    output_line(out, STYLE_PLAIN, "    utilisation %s", percent_text(summary->utilisation).text);
    render_tables(out, trace, summary);
    render_notes(out, trace, false);
    output_end(out);
}

#include "render/summary.h"

#include "base/numbers.h"
#include "render/heading.h"
#include "render/site_text.h"

enum {
    TEXT_ROWS = 40
};

enum grouping {
    BY_TYPE,
    BY_NAME,
    BY_WORKER,
    GROUPINGS
};

static const char *label_of(struct output *out, const struct trace *trace, enum grouping grouping,
                            uint32_t subject)
{
    if (grouping == BY_WORKER) {
        const struct thread *thread = &trace->threads.items[subject];
        return arena_printf(&out->texts, "%u %s", subject, trace_text(trace, thread->name));
    }
    const struct site *site = &trace->sites.items[subject];
    if (grouping == BY_TYPE)
        return trace_text(trace, site->type);
    return site->name ? trace_text(trace, site->name) : site_label(out, trace, subject);
}

static void render_rows(struct table *table, const struct trace *trace, enum grouping grouping,
                        const char *group, const summary_rows *rows)
{
    bool is_text = table->out->format == OUTPUT_TEXT;
    for (size_t i = 0; i < rows->count && !(is_text && i == TEXT_ROWS); i++) {
        const struct summary_row *row = &rows->items[i];
        const struct duration_stats *stats = &row->stats;
        bool any = stats->count;
        int64_t work_ns =
            grouping == BY_WORKER ? trace->threads.items[row->subject].times.work_ns : 0;
        table_row(table,
                  (struct cell[]){
                      cell_text(group),
                      cell_text(label_of(table->out, trace, grouping, row->subject)),
                      cell_integer(stats->count),
                      cell_duration(stats->total_ns),
                      any ? cell_duration(stats->total_ns / (int64_t)stats->count) : cell_none(),
                      any ? cell_duration(stats->min_ns) : cell_none(),
                      any ? cell_duration(stats->max_ns) : cell_none(),
                      grouping == BY_WORKER ? cell_duration(work_ns) : cell_none(),
                      grouping == BY_WORKER ? cell_percent(ratio(work_ns, trace->elapsed_ns))
                                            : cell_none(),
                  });
    }
}

/* CSV has room for one table, so there the three share it and a column tells them apart. */
static void render_tables(struct output *out, const struct trace *trace,
                          const struct summary *summary)
{
    static const char *const groups[] = {"type", "name", "worker"};
    static const char *const keys[] = {"types", "names", "workers"};
    const summary_rows *rows[] = {&summary->by_type, &summary->by_name, &summary->by_worker};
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
    };
    struct table table;
    for (enum grouping grouping = 0; grouping < GROUPINGS; grouping++) {
        columns[1].title = groups[grouping];
        if (rows[grouping]->count)
            output_blank_line(out);
        if (!is_csv || grouping == BY_TYPE)
            table = table_begin(out, keys[grouping], columns,
                                COUNT_OF(columns) - (is_csv || grouping == BY_WORKER ? 0 : 2));
        render_rows(&table, trace, grouping, groups[grouping], rows[grouping]);
        table_end(&table);
        if (rows[grouping]->count > TEXT_ROWS)
            output_line(out, STYLE_FAINT, "  and %s more, which CSV and JSON list",
                        count_text((int64_t)(rows[grouping]->count - TEXT_ROWS)).text);
    }
}

void render_summary(struct output *out, const struct trace *trace, const struct summary *summary)
{
    output_begin(out);
    output_field(out, "slices", cell_integer(summary->all.count));
    output_field(out, "unfinished_slices", cell_integer(summary->unfinished));
    output_field(out, "threads", cell_integer(summary->threads));
    output_field(out, "slice_ns", cell_duration(summary->all.total_ns));
    output_field(out, "tasks", cell_integer(trace->task_count));
    output_field(out, "elapsed_ns", cell_duration(trace->elapsed_ns));
    output_field(out, "utilisation_percent", cell_percent(summary->utilisation));
    output_field(out, "complete", cell_boolean(!trace_has_note(trace, NOTE_INCOMPLETE)));

    render_heading(out, trace);
    output_blank_line(out);
    output_text(out, STYLE_PLAIN, "  %s slice%s on %u thread%s",
                count_text((int64_t)summary->all.count).text, plural(summary->all.count),
                summary->threads, plural(summary->threads));
    if (summary->unfinished)
        output_text(out, STYLE_PLAIN, ", and %s unfinished",
                    count_text((int64_t)summary->unfinished).text);
    output_line(out, STYLE_PLAIN, "    utilisation %s", percent_text(summary->utilisation).text);
    render_tables(out, trace, summary);
    render_notes(out, trace, false);
    output_end(out);
}

#include "render/summary.h"

#include "base/numbers.h"
#include "render/cost.h"
#include "render/heading.h"
#include "render/site_text.h"
#include "render/spread.h"

enum {
    TEXT_ROWS = 40
};

enum section {
    BY_TYPE,
    BY_NAME,
    BY_RANK,
    BY_EXECUTOR,
    BY_WORKER,
    SECTIONS
};

static const char *label_of(struct output *out, const struct trace *trace, enum section section,
                            uint32_t subject)
{
    if (section == BY_RANK)
        return arena_printf(&out->texts, "%u", thread_rank(trace, subject));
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
        table_row(
            table,
            (struct cell[]){
                cell_text(group),
                cell_text(label_of(table->out, trace, section, row->subject)),
                cell_integer(stats->slices),
                cost_cell(trace, stats->sum_ns),
                any ? cost_cell(trace, stats->sum_ns / (int64_t)stats->slices) : cell_none(),
                any ? cost_cell(trace, stats->min_ns) : cell_none(),
                any ? cost_cell(trace, stats->max_ns) : cell_none(),
                row->workers ? cell_duration(row->work_ns) : cell_none(),
                row->workers ? cell_percent(ratio(row->work_ns, trace->elapsed_ns) / row->workers)
                             : cell_none(),
                section != BY_WORKER && row->workers ? cell_integer(row->workers) : cell_none(),
                SPREAD_CELLS(trace, &row->spread),
            });
    }
}

/* CSV has room for one table, so there all share it and a column tells them apart. */
static void render_tables(struct output *out, const struct trace *trace,
                          const struct summary *summary)
{
    static const char *const groups[] = {"type", "name", "rank", "executor", "worker"};
    static const char *const keys[] = {"types", "names", "ranks", "executors", "workers"};
    const summary_rows *rows[] = {&summary->by_type, &summary->by_name, &summary->by_rank,
                                  &summary->by_executor, &summary->by_worker};
    bool is_csv = out->format == OUTPUT_CSV;
    for (enum section section = 0; section < SECTIONS; section++) {
        /* Their workers would only repeat the ranks. */
        if (section == BY_WORKER && out->format == OUTPUT_TEXT && summary->by_rank.count &&
            summary->by_rank.count == summary->by_worker.count)
            continue;
        bool has_work = is_csv || section > BY_NAME;
        bool has_workers = is_csv || section == BY_RANK || section == BY_EXECUTOR;
        const struct column columns[] = {
            {is_csv ? "by" : NULL, NULL},
            {"name", groups[section]},
            {"count", "count"},
            {"total_ns", "total"},
            {"mean_ns", "mean"},
            {"min_ns", "min"},
            {"max_ns", "max"},
            COLUMN_IF(has_work, "work_ns", "work"),
            COLUMN_IF(has_work, "utilisation_percent", "utilisation"),
            COLUMN_IF(has_workers, "workers", "workers"),
            SPREAD_COLUMNS(trace_is_job(trace) && (is_csv || !has_work)),
        };
        if (rows[section]->count)
            output_blank_line(out);
        struct table table = is_csv && section != BY_TYPE
                                 ? (struct table){out, columns, .column_count = COUNT_OF(columns)}
                                 : table_begin(out, keys[section], columns, COUNT_OF(columns));
        render_rows(&table, trace, section, groups[section], rows[section]);
        table_end(&table);
        if (rows[section]->count > TEXT_ROWS)
            output_line(out, STYLE_FAINT, "  and %s more, which CSV and JSON list",
                        count_text((int64_t)(rows[section]->count - TEXT_ROWS)).text);
    }
}

static void render_work_spread(struct output *out, const struct trace *trace,
                               const struct spread *work)
{
    static const struct column columns[] = {{NULL, " "}, SPREAD_COLUMNS(true)};
    if (out->format == OUTPUT_CSV)
        return;
    output_blank_line(out);
    struct table table = table_begin(out, "work", columns, COUNT_OF(columns));
    table_row(&table, (struct cell[]){cell_text("work"), SPREAD_CELLS(trace, work)});
    table_end(&table);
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
    if (summary->work.ranks)
        render_work_spread(out, trace, &summary->work);
    render_tables(out, trace, summary);
    render_notes(out, trace, false);
    output_end(out);
}

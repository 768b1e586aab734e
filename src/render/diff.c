#include "render/diff.h"

#include "base/numbers.h"
#include "render/cost.h"
#include "render/heading.h"
#include "render/site_text.h"
#include "render/stretch_text.h"

enum {
    NOTABLE_PERCENT = 5,
    ALWAYS_SHOWN_ROWS = 1,
    SHOWN_SHARE = 100, /* text leaves out a row that changes less than this part of the whole */
};

static struct cell added_cell(struct output *out, struct cell added)
{
    if (out->format != OUTPUT_TEXT)
        return added;
    struct short_text (*text)(int64_t) = added.kind == CELL_DURATION ? duration_text : count_text;
    return cell_figure(
        arena_printf(&out->texts, "%s%s", added.integer > 0 ? "+" : "", text(added.integer).text));
}

static struct cell ratio_cell(struct output *out, struct change change)
{
    if (!change.before)
        return cell_none();
    double times = ratio(change.after, change.before);
    return out->format == OUTPUT_TEXT ? cell_figure(arena_printf(&out->texts, "%.2f×", times))
                                      : cell_ratio(times);
}

static void render_total(struct table *table, const char *name, struct change change, bool is_time)
{
    enum cell_kind kind = is_time ? CELL_DURATION : CELL_INTEGER;
    table_row(table,
              (struct cell[]){
                  cell_text(name),
                  {kind, .integer = change.before},
                  {kind, .integer = change.after},
                  added_cell(table->out, (struct cell){kind, .integer = change_added(change)}),
                  ratio_cell(table->out, change),
              });
}

static void render_totals(struct output *out, const struct diff *diff)
{
    static const struct column columns[] = {{"figure", ""},
                                            {"before", "before"},
                                            {"after", "after"},
                                            {"added", "added"},
                                            {"ratio", "ratio"}};
    const struct trace *before = &diff->before->trace;
    const struct trace *after = &diff->after->trace;
    struct table table = table_begin(out, "totals", columns, COUNT_OF(columns));
    render_total(&table, "elapsed", (struct change){before->elapsed_ns, after->elapsed_ns}, true);
    render_total(&table, "work", diff->total.work, !after->metric);
    render_total(&table, "span", diff->total.critical, !after->metric);
    render_total(&table, "tasks",
                 (struct change){(int64_t)before->task_count, (int64_t)after->task_count}, false);
    for (size_t i = 0; i < diff->after->counter_count; i++)
        render_total(&table, diff->after->counter_names[i], diff->total.counted[i], false);
    table_end(&table);
}

static const char *change_clause(struct output *out, const struct trace *trace, const char *what,
                                 struct change change)
{
    int64_t added = change_added(change);
    const char *share = change.before
                            ? arena_printf(&out->texts, " by %s",
                                           percent_text(ratio(llabs(added), change.before)).text)
                            : "";
    return arena_printf(&out->texts, "%s %s%s, from %s to %s", what, added > 0 ? "grew" : "fell",
                        share, cost_text(trace, change.before).text,
                        cost_text(trace, change.after).text);
}

static const char *growth_sentence(struct output *out, const struct diff *diff, bool is_span)
{
    const struct trace *trace = &diff->after->trace;
    const struct diff_row *worst = diff->regions.items;
    VECTOR_EACH(row, &diff->regions)
        if (is_span && change_added(row->critical) > change_added(worst->critical))
            worst = row;
    return arena_printf(
        &out->texts, "%s: %s adds %s.",
        change_clause(out, trace, is_span ? "The span" : "Work",
                      is_span ? diff->total.critical : diff->total.work),
        stretch_label(out, trace, &worst->stretch),
        cost_text(trace, change_added(is_span ? worst->critical : worst->work)).text);
}

static bool fell(const struct diff *diff, struct change change)
{
    return diff_grew(diff, (struct change){change.after, change.before}, NOTABLE_PERCENT);
}

static const char *verdict_sentence(struct output *out, const struct diff *diff)
{
    const struct trace *trace = &diff->after->trace;
    if (diff_grew(diff, diff->total.work, NOTABLE_PERCENT))
        return growth_sentence(out, diff, false);
    if (diff_grew(diff, diff->total.critical, NOTABLE_PERCENT))
        return growth_sentence(out, diff, true);
    if (fell(diff, diff->total.work))
        return arena_printf(&out->texts, "%s.",
                            change_clause(out, trace, "Work", diff->total.work));
    return "Neither work nor span grew by more than a few percent.";
}

void render_diff_verdict(struct output *out, const struct diff *diff)
{
    const char *sentence = verdict_sentence(out, diff);
    output_field(out, "verdict", cell_text(sentence));
    output_line(out, STYLE_STRONG, "%s", sentence);
    if (diff_grew(diff, diff->total.work, NOTABLE_PERCENT) &&
        trace_peak_threads(&diff->after->trace) > trace_peak_threads(&diff->before->trace))
        output_line(out, STYLE_PLAIN,
                    "Where the same code costs more on more threads, look for false sharing, "
                    "contention, memory bandwidth, NUMA or SMT.");
}

typedef VECTOR(struct column) column_vector;
typedef VECTOR(struct cell) cell_vector;

#define PUSH_ALL(vector, ...)                                                                      \
    do {                                                                                           \
        const __typeof__(*(vector)->items) all_[] = {__VA_ARGS__};                                 \
        for (size_t i_ = 0; i_ < COUNT_OF(all_); i_++)                                             \
            vector_push(vector, all_[i_]);                                                         \
    } while (0)

static void add_figure_columns(struct output *out, const struct diff *diff, column_vector *columns)
{
    PUSH_ALL(columns, {"work_before_ns", "work before"}, {"work_after_ns", "after"},
             {"work_added_ns", "added"}, {"work_ratio", "ratio"}, {"span_before_ns", NULL},
             {"span_after_ns", NULL}, {"span_added_ns", "span added"});
    if (diff->is_charged)
        PUSH_ALL(columns, {"charged_ns", "time lost"});
    for (size_t i = 0; i < diff->after->counter_count; i++) {
        const char *name = diff->after->counter_names[i];
        PUSH_ALL(columns, {arena_printf(&out->texts, "%s_before", name), NULL},
                 {arena_printf(&out->texts, "%s_after", name), NULL}, {NULL, name});
    }
}

static void add_figure_cells(struct output *out, const struct diff *diff,
                             const struct diff_row *row, cell_vector *cells)
{
    const struct trace *trace = &diff->after->trace;
    PUSH_ALL(cells, cost_cell(trace, row->work.before), cost_cell(trace, row->work.after),
             added_cell(out, cost_cell(trace, change_added(row->work))), ratio_cell(out, row->work),
             cost_cell(trace, row->critical.before), cost_cell(trace, row->critical.after),
             added_cell(out, cost_cell(trace, change_added(row->critical))));
    if (diff->is_charged)
        PUSH_ALL(cells, cell_duration(row->charged_ns));
    for (size_t i = 0; i < diff->after->counter_count; i++)
        PUSH_ALL(cells, cell_integer(row->counted[i].before), cell_integer(row->counted[i].after),
                 added_cell(out, cell_integer(change_added(row->counted[i]))));
}

static bool changes_much(struct change part, struct change whole)
{
    return llabs(change_added(part)) > max_i64(whole.before, whole.after) / SHOWN_SHARE;
}

static bool is_notable(const struct diff *diff, const struct diff_row *row)
{
    for (size_t i = 0; i < diff->after->counter_count; i++)
        if (changes_much(row->counted[i], diff->total.counted[i]))
            return true;
    return changes_much(row->work, diff->total.work) ||
           changes_much(row->critical, diff->total.critical);
}

static void render_rows(struct output *out, const struct diff *diff, const diff_rows *rows)
{
    const struct trace *trace = &diff->after->trace;
    bool by_site = rows == &diff->sites;
    column_vector columns = {0};
    cell_vector cells = {0};
    if (by_site)
        PUSH_ALL(&columns, SITE_COLUMNS("site"));
    else
        PUSH_ALL(&columns, STRETCH_COLUMNS("region"));
    add_figure_columns(out, diff, &columns);

    output_blank_line(out);
    struct table table =
        table_begin(out, by_site ? "sites" : "regions", columns.items, columns.count);
    VECTOR_EACH(row, rows) {
        if (out->format == OUTPUT_TEXT && row - rows->items >= ALWAYS_SHOWN_ROWS &&
            !is_notable(diff, row))
            continue;
        cells.count = 0;
        if (by_site)
            PUSH_ALL(&cells, SITE_CELLS(out, trace, row->stretch.site));
        else
            PUSH_ALL(&cells, STRETCH_CELLS(out, trace, &row->stretch));
        add_figure_cells(out, diff, row, &cells);
        table_row(&table, cells.items);
    }
    table_end(&table);
    vector_free(&columns);
    vector_free(&cells);
}

void render_diff_tables(struct output *out, const struct diff *diff)
{
    render_rows(out, diff, &diff->regions);
    if (out->format != OUTPUT_CSV)
        render_rows(out, diff, &diff->sites);
}

static bool has_same_note(const struct trace *trace, const char *text)
{
    VECTOR_EACH(note, &trace->notes)
        if (strcmp(trace_text(trace, note->text), text) == 0)
            return true;
    return false;
}

void render_diff_notes(struct output *out, const struct diff *diff)
{
    const struct trace *before = &diff->before->trace;
    bool adds_nothing = true;
    VECTOR_EACH(note, &before->notes)
        adds_nothing &= note->kind == NOTE_RUNTIME ||
                        has_same_note(&diff->after->trace, trace_text(before, note->text));
    output_open(out, "before", '{');
    if (!adds_nothing || out->format == OUTPUT_JSON)
        render_notes(out, before, true);
    output_close(out, '}');
    output_open(out, "after", '{');
    render_notes(out, &diff->after->trace, true);
    output_close(out, '}');
}

void render_diff(struct output *out, const struct diff *diff)
{
    output_begin(out);
    output_text(out, STYLE_FAINT, "before  ");
    render_heading(out, &diff->before->trace);
    output_text(out, STYLE_FAINT, "after   ");
    render_heading(out, &diff->after->trace);
    output_blank_line(out);
    render_diff_verdict(out, diff);
    output_blank_line(out);
    if (out->format != OUTPUT_CSV)
        render_totals(out, diff);
    render_diff_tables(out, diff);
    render_diff_notes(out, diff);
    output_end(out);
}

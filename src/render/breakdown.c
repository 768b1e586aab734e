#include "render/breakdown.h"

#include "render/cost.h"
#include "render/escape.h"
#include "render/heading.h"
#include "render/spread.h"

enum {
    LONGEST_VALUE = 40,
    LONGEST_VALUE_BESIDE_COUNTS = 72
};

struct page {
    struct output *out;
    const struct selection *selection;
    const struct breakdown *breakdown;
    struct breakdown_view view;
    const char *path[BREAKDOWN_MAX_LEVELS]; /* the values of the rows around the present one */
    struct string_table footnotes;          /* an id is a footnote's number */
};

static const char *text_of(const struct breakdown *breakdown, size_t level, group_id group)
{
    return value_text(breakdown->request->values[level],
                      breakdown->grouping.groups.items[group].value);
}

static struct group_list top_rows(const struct breakdown *breakdown, group_id parent, size_t top)
{
    struct group_list rows = grouping_children(&breakdown->grouping, parent);
    rows.count = rows.count < top ? rows.count : top;
    return rows;
}

static const char *short_form(struct page *page, const char *value)
{
    size_t longest = page->view.counts_only ? LONGEST_VALUE_BESIDE_COUNTS : LONGEST_VALUE;
    if (escape_terminal(NULL, value) <= longest && !strchr(value, '\n'))
        return *value ? value : "\"\"";
    const char *end = value;
    for (size_t kept = sizeof "… [99]"; kept < longest && *end && *end != '\n'; kept++)
        next_code_point(&end);
    return arena_printf(&page->out->texts, "%.*s… [%u]", (int)(end - value), value,
                        string_intern(&page->footnotes, value));
}

static struct cell share_cell(struct page *page, int64_t part, int64_t whole)
{
    return whole ? cell_figure(arena_printf(&page->out->texts, "%.1f", 100 * ratio(part, whole)))
                 : cell_none();
}

static void write_table_heading(struct page *page, size_t level)
{
    output_blank_line(page->out);
    output_text(page->out, STYLE_STRONG, "By %s", page->breakdown->request->names[level]);
    for (size_t outer = 0; outer < level; outer++)
        output_text(page->out, STYLE_STRONG, " %s %s", outer ? "and" : "for", page->path[outer]);
    output_line(page->out, STYLE_STRONG, ":");
}

/* Not where each row lies in one rank anyway. */
static bool shows_spread(const struct page *page, size_t level)
{
    static const char *const within_rank[] = {"rank", "process", "thread"};
    for (size_t outer = 0; outer <= level; outer++)
        for (size_t i = 0; i < COUNT_OF(within_rank); i++) {
            const char *name = page->breakdown->request->names[outer];
            if (strcmp(name + (*name == '@'), within_rank[i]) == 0)
                return false;
        }
    return trace_is_job(page->selection->trace) && !page->view.counts_only;
}

static void write_text_tables(struct page *page, size_t level, group_id parent)
{
    const struct breakdown *breakdown = page->breakdown;
    const struct breakdown_request *request = breakdown->request;
    bool has_times = !page->view.counts_only;
    const char *percent = has_times ? "%" : NULL;
    const struct column columns[] = {
        {NULL, has_times ? "total" : NULL},
        {NULL, percent},
        {NULL, has_times ? "self" : NULL},
        {NULL, percent},
        {NULL, has_times ? "desc" : NULL},
        {NULL, percent},
        {NULL, "count"},
        {NULL, "%"},
        {NULL, has_times && request->order == ORDER_MAX ? "max" : NULL},
        {NULL, has_times && request->critical ? "on path" : NULL},
        SPREAD_COLUMNS(shows_spread(page, level)),
        {NULL, request->names[level]},
    };
    write_table_heading(page, level);
    struct table table = table_begin(page->out, NULL, columns, COUNT_OF(columns));
    struct group_list rows = top_rows(breakdown, parent, page->view.top);
    int64_t profiled_ns = page->breakdown->profiled_ns;
    VECTOR_EACH(group, &rows) {
        const struct breakdown_row *row = &breakdown->rows.items[*group];
        int64_t desc_ns = row->total_ns - row->self_ns;
        table_row(&table,
                  (struct cell[]){
                      cost_cell(page->selection->trace, row->total_ns),
                      share_cell(page, row->total_ns, profiled_ns),
                      cost_cell(page->selection->trace, row->self_ns),
                      share_cell(page, row->self_ns, profiled_ns),
                      cost_cell(page->selection->trace, desc_ns),
                      share_cell(page, desc_ns, profiled_ns),
                      cell_integer(row->count),
                      share_cell(page, (int64_t)row->count, (int64_t)page->breakdown->records),
                      cost_cell(page->selection->trace,
                                breakdown->grouping.groups.items[*group].tally.max_ns),
                      cost_cell(page->selection->trace, row->critical_ns),
                      SPREAD_CELLS(page->selection->trace, &row->spread),
                      cell_text(short_form(page, text_of(breakdown, level, *group))),
                  });
    }
    table_end(&table);
    size_t left_out = grouping_children(&breakdown->grouping, parent).count - rows.count;
    if (left_out)
        output_line(page->out, STYLE_FAINT, "  and %s more, which --top 0 lists",
                    count_text((int64_t)left_out).text);
    if (level + 1 == request->levels)
        return;
    VECTOR_EACH(group, &rows) {
        page->path[level] = short_form(page, text_of(breakdown, level, *group));
        write_text_tables(page, level + 1, *group);
    }
}

static void write_footnotes(struct page *page)
{
    for (string_id number = 1; number < page->footnotes.texts.count; number++) {
        if (number == 1)
            output_blank_line(page->out);
        const char *text = string_text(&page->footnotes, number);
        output_text(page->out, STYLE_PLAIN, "[%u]", number);
        if (strchr(text, '\n'))
            output_blank_line(page->out);
        for (const char *indent = strchr(text, '\n') ? "    " : " "; *text; text += *text == '\n') {
            int length = (int)strcspn(text, "\n");
            output_line(page->out, STYLE_PLAIN, "%s%.*s", indent, length, text);
            text += length;
        }
    }
}

static void write_text(struct page *page)
{
    struct output *out = page->out;
    const struct selection *selection = page->selection;
    render_heading(out, selection->trace);
    output_blank_line(out);
    output_line(out, STYLE_PLAIN, "  %s total time", duration_text(selection->elapsed_ns).text);
    if (selection->trace->metric)
        output_line(out, STYLE_PLAIN, "  %s %s in the records",
                    count_text(page->breakdown->profiled_ns).text,
                    trace_text(selection->trace, selection->trace->metric));
    else
        output_line(out, STYLE_PLAIN, "  %s profiled time (%.1f%%%s)",
                    duration_text(page->breakdown->profiled_ns).text,
                    100 * ratio(page->breakdown->profiled_ns, selection->elapsed_ns),
                    page->breakdown->profiled_ns > selection->elapsed_ns ? ", summed over threads"
                                                                         : "");
    output_line(out, STYLE_PLAIN, "  %s record%s",
                count_text((int64_t)page->breakdown->records).text,
                plural(page->breakdown->records));
    if (page->breakdown->rows.count > 1)
        write_text_tables(page, 0, ROOT_GROUP);
    else if (page->breakdown->records)
        output_line(out, STYLE_PLAIN, "  None of them meets the conditions.");
    write_footnotes(page);
}

enum {
    OWN_FIGURES = 7,
    MOST_FIGURES = OWN_FIGURES + SPREAD_FIGURES
};

/* The root's give the keys. Returns how many there are. */
static size_t figures_of(const struct page *page, group_id group, struct field *figures)
{
    const struct breakdown_row *row = &page->breakdown->rows.items[group];
    const struct tally *tally = &page->breakdown->grouping.groups.items[group].tally;
    const struct field all[OWN_FIGURES] = {
        {"count", cell_integer(row->count)},
        {"total_ns", cost_cell(page->selection->trace, row->total_ns)},
        {"self_ns", cost_cell(page->selection->trace, row->self_ns)},
        {"desc_ns", cost_cell(page->selection->trace, row->total_ns - row->self_ns)},
        {"min_ns", cost_cell(page->selection->trace, tally->min_ns)},
        {"max_ns", cost_cell(page->selection->trace, tally->max_ns)},
        {"critical_ns", cost_cell(page->selection->trace, row->critical_ns)},
    };
    memcpy(figures, all, sizeof all);
    if (page->view.counts_only)
        return 1;
    size_t count = OWN_FIGURES - !page->breakdown->request->critical;
    static const struct column columns[] = {SPREAD_COLUMNS(true)};
    for (size_t i = 0; trace_is_job(page->selection->trace) && i < SPREAD_FIGURES; i++)
        figures[count++] =
            (struct field){columns[i].key, spread_cell(page->selection->trace, &row->spread, i)};
    return count;
}

static void write_json_rows(struct page *page, size_t level, group_id parent)
{
    output_open(page->out, "rows", '[');
    struct group_list rows = top_rows(page->breakdown, parent, page->view.top);
    VECTOR_EACH(group, &rows) {
        struct field figures[MOST_FIGURES];
        output_open(page->out, NULL, '{');
        output_field(page->out, "value", cell_text(text_of(page->breakdown, level, *group)));
        output_record(page->out, figures, figures_of(page, *group, figures));
        write_json_rows(page, level + 1, *group);
        output_close(page->out, '}');
    }
    output_close(page->out, ']');
}

static void write_json(struct page *page)
{
    struct output *out = page->out;
    const struct selection *selection = page->selection;
    output_field(out, "elapsed_ns", cell_duration(selection->elapsed_ns));
    output_field(out, "profiled_ns",
                 cost_cell(page->selection->trace, page->breakdown->profiled_ns));
    output_field(out, "records", cell_integer(page->breakdown->records));
    output_field(out, "complete", cell_boolean(!trace_has_note(selection->trace, NOTE_INCOMPLETE)));
    output_open(out, "dimensions", '[');
    for (size_t level = 0; level < page->breakdown->request->levels; level++)
        output_field(out, NULL, cell_text(page->breakdown->request->names[level]));
    output_close(out, ']');
    write_json_rows(page, 0, ROOT_GROUP);
}

static void write_csv_rows(struct page *page, struct table *table, size_t level, group_id parent)
{
    size_t levels = page->breakdown->request->levels;
    struct group_list rows = top_rows(page->breakdown, parent, page->view.top);
    VECTOR_EACH(group, &rows) {
        page->path[level] = text_of(page->breakdown, level, *group);
        struct cell cells[1 + BREAKDOWN_MAX_LEVELS + MOST_FIGURES];
        cells[0] = cell_integer(level + 1);
        for (size_t i = 0; i < levels; i++)
            cells[1 + i] = i <= level ? cell_text(page->path[i]) : cell_none();
        struct field figures[MOST_FIGURES];
        for (size_t i = figures_of(page, *group, figures); i--;)
            cells[1 + levels + i] = figures[i].cell;
        table_row(table, cells);
        write_csv_rows(page, table, level + 1, *group);
    }
}

static void write_csv(struct page *page)
{
    const struct breakdown_request *request = page->breakdown->request;
    struct column columns[1 + BREAKDOWN_MAX_LEVELS + MOST_FIGURES] = {{"level", NULL}};
    size_t count = 1;
    for (size_t level = 0; level < request->levels; level++)
        columns[count++].key = request->names[level];
    struct field figures[MOST_FIGURES];
    for (size_t i = 0, end = figures_of(page, ROOT_GROUP, figures); i < end; i++)
        columns[count++].key = figures[i].key;
    struct table table = table_begin(page->out, NULL, columns, count);
    write_csv_rows(page, &table, 0, ROOT_GROUP);
    table_end(&table);
}

void render_breakdown(struct output *out, const struct selection *selection,
                      const struct breakdown *breakdown, struct breakdown_view view)
{
    static void (*const writers[])(struct page *) = {
        [OUTPUT_TEXT] = write_text, [OUTPUT_CSV] = write_csv, [OUTPUT_JSON] = write_json};
    struct page page = {.out = out, .selection = selection, .breakdown = breakdown, .view = view};
    output_begin(out);
    writers[out->format](&page);
    render_notes(out, selection->trace, breakdown->request->critical);
    output_end(out);
    string_table_free(&page.footnotes);
}

void render_calls_dot(FILE *file, const struct trace *trace, const struct breakdown *calls,
                      struct breakdown_view view)
{
    const struct group *groups = calls->grouping.groups.items;
    struct group_list nodes = top_rows(calls, ROOT_GROUP, view.top);
    bool *is_shown = memory_zeroed(calls->request->values[0]->numbers.count, sizeof *is_shown);
    fputs("digraph calls {\n  node [shape=box, fontname=\"sans-serif\"];\n", file);
    VECTOR_EACH(node, &nodes) {
        const struct breakdown_row *row = &calls->rows.items[*node];
        is_shown[groups[*node].value] = true;
        fprintf(file, "  v%u [label=\"", groups[*node].value);
        escape_dot(file, text_of(calls, 0, *node));
        fprintf(file, "\\n%s ×", count_text((int64_t)row->count).text);
        if (!view.counts_only)
            fprintf(file, ", total %s, self %s", cost_text(trace, row->total_ns).text,
                    cost_text(trace, row->self_ns).text);
        fputs("\"];\n", file);
    }
    VECTOR_EACH(node, &nodes) {
        struct group_list callees = grouping_children(&calls->grouping, *node);
        VECTOR_EACH(callee, &callees)
            if (is_shown[groups[*callee].value])
                fprintf(file, "  v%u -> v%u [label=\"%s\"];\n", groups[*node].value,
                        groups[*callee].value,
                        count_text((int64_t)calls->rows.items[*callee].count).text);
    }
    fputs("}\n", file);
    free(is_shown);
}

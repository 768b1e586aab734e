#include "render/event_list.h"

#include "render/escape.h"
#include "render/heading.h"
#include "render/table.h"

const char *const listed_kind_names[LISTED_KINDS] = {"start",      "finish", "suspend", "resume",
                                                     "unfinished", "mark",   "sample"};

static const struct column columns[] = {{"time_ns", NULL}, {"thread", NULL}, {"id", NULL},
                                        {"event", NULL},   {"name", NULL},   {"dimensions", NULL}};

struct line {
    struct output *out;
    VECTOR(char) pairs; /* "a=1  b=2", where the format has no objects */
};

static void add_pair(struct line *line, const char *name, const char *value)
{
    output_field(line->out, name, cell_text(value));
    vector_reserve(&line->pairs, line->pairs.count + strlen(name) + strlen(value) + sizeof "  =");
    line->pairs.count += (size_t)sprintf(line->pairs.items + line->pairs.count, "%s%s=%s",
                                         line->pairs.count ? "  " : "", name, value);
}

static void add_pairs(struct line *line, const struct trace *trace, const struct event_list *list,
                      const struct listed_event *event)
{
    char digits[32];
    if (event->kind == LISTED_SAMPLE) {
        snprintf(digits, sizeof digits, "%.15g", trace->samples.value[event->subject]);
        add_pair(line, "value", digits);
    }
    if (event->kind == LISTED_SAMPLE || event->kind == LISTED_SUSPEND ||
        event->kind == LISTED_RESUME)
        return;
    uint32_t link = list->first_dimension[slices_first_stay(&trace->slices, event->subject)];
    for (; link; link = list->next_dimension[link - 1])
        if (event->kind == LISTED_MARK ||
            trace->dimensions.at_end[link - 1] == (event->kind != LISTED_START))
            add_pair(line, trace_text(trace, trace->dimensions.name[link - 1]),
                     dimension_text(trace, link - 1, digits));
}

/* printf would take most of the time. */
static void put_number(FILE *file, uint64_t number, int width, char padding)
{
    char text[24];
    char *end = text + sizeof text;
    char *start = end;
    do
        *--start = (char)('0' + number % 10);
    while (number /= 10);
    while (end - start < width)
        *--start = padding;
    fwrite_unlocked(start, 1, (size_t)(end - start), file);
}

static void put_column(FILE *file, const char *text, size_t width)
{
    fputs_unlocked("  ", file);
    for (size_t used = escape_terminal(file, text); used < width; used++)
        putc_unlocked(' ', file);
}

/* Line by line, since a table would have to hold every event to align them. */
static void write_text_line(FILE *file, const struct cell *cells)
{
    put_number(file, (uint64_t)cells[0].integer / 1000000, 7, ' ');
    putc_unlocked('.', file);
    put_number(file, (uint64_t)cells[0].integer % 1000000, 6, '0');
    for (size_t i = 1; i <= 2; i++) {
        put_column(file, "", cells[i].kind == CELL_NONE ? 6 : 0);
        if (cells[i].kind != CELL_NONE)
            put_number(file, (uint64_t)cells[i].integer, 6, ' ');
    }
    put_column(file, cells[3].text, 7);
    put_column(file, cells[4].text, 0);
    if (*cells[5].text)
        put_column(file, cells[5].text, 0);
    putc_unlocked('\n', file);
}

static void write_event(struct table *table, struct line *line, const struct trace *trace,
                        const struct values *names, const struct event_list *list,
                        const struct listed_event *event)
{
    struct output *out = table->out;
    bool is_sample = event->kind == LISTED_SAMPLE;
    struct cell cells[COUNT_OF(columns)] = {
        cell_duration(event->time_ns + (trace->part.pieces == 1 ? trace->part.window.from_ns : 0)),
        is_sample ? cell_none() : cell_integer(trace->slices.thread[event->subject]),
        is_sample ? cell_none()
                  : cell_integer(slices_first_stay(&trace->slices, event->subject) + 1),
        cell_text(listed_kind_names[event->kind]),
        cell_text(is_sample ? trace_text(trace, trace->samples.name[event->subject])
                            : value_text(names, value_at(names, event->subject))),
    };
    const size_t last = COUNT_OF(columns) - 1;
    output_open(out, NULL, '{');
    for (size_t i = 0; i < last; i++)
        output_field(out, columns[i].key, cells[i]);
    output_open(out, columns[last].key, '{');
    line->pairs.count = 0;
    add_pairs(line, trace, list, event);
    output_close(out, '}');
    output_close(out, '}');

    cells[last] = cell_text(line->pairs.count ? line->pairs.items : "");
    if (out->format == OUTPUT_CSV)
        table_row(table, cells);
    else if (out->format == OUTPUT_TEXT)
        write_text_line(out->file, cells);
}

void render_event_list(struct output *out, struct catalog *catalog, const struct event_list *list,
                       size_t limit)
{
    const struct values *names = catalog_find(catalog, "@name", &(struct error){0});
    struct line line = {.out = out};
    output_begin(out);
    output_line(out, STYLE_FAINT, "%14s  %6s  %6s  %-7s  name and dimensions", "ms", "thread", "id",
                "event");
    struct table table = table_begin(out, "events", columns, COUNT_OF(columns));
    for (size_t i = 0; i < list->events.count && i < limit; i++)
        write_event(&table, &line, catalog->trace, names, list, &list->events.items[i]);
    table_end(&table);
    render_notes(out, catalog->trace, false);
    output_end(out);
    vector_free(&line.pairs);
}

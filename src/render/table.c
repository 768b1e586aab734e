#include "render/table.h"

#include "render/escape.h"

static void write_csv_row(struct table *table, const struct cell *cells)
{
    const char *separator = "";
    for (size_t i = 0; i < table->column_count; i++) {
        if (!table->columns[i].key)
            continue;
        fputs(separator, table->out->file);
        output_cell(table->out, cells ? cells[i] : cell_text(table->columns[i].key));
        separator = ",";
    }
    putc('\n', table->out->file);
}

struct table table_begin(struct output *out, const char *key, const struct column *columns,
                         size_t column_count)
{
    struct table table = {.out = out, .columns = columns, .column_count = column_count};
    output_open(out, key, '[');
    if (out->format == OUTPUT_CSV)
        write_csv_row(&table, NULL);
    return table;
}

void table_row(struct table *table, const struct cell *cells)
{
    if (table->out->format == OUTPUT_CSV) {
        write_csv_row(table, cells);
        return;
    }
    output_open(table->out, NULL, '{');
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->out->format == OUTPUT_TEXT)
            vector_push(&table->held, cells[i]);
        else if (table->columns[i].key)
            output_field(table->out, table->columns[i].key, cells[i]);
    }
    output_close(table->out, '}');
}

static const char *readable(struct cell cell, struct short_text *buffer)
{
    switch (cell.kind) {
    case CELL_NONE:
        return "";
    case CELL_TEXT:
    case CELL_FIGURE:
        return cell.text;
    case CELL_BOOLEAN:
        return cell.integer ? "yes" : "no";
    case CELL_INTEGER:
        *buffer = count_text(cell.integer);
        break;
    case CELL_DURATION:
        *buffer = duration_text(cell.integer);
        break;
    case CELL_RATIO:
        *buffer = ratio_text(cell.real);
        break;
    case CELL_PERCENT:
        *buffer = percent_text(cell.real);
        break;
    }
    return buffer->text;
}

struct layout {
    size_t width;
    bool has_numbers; /* which align to the right */
};

static void write_text_row(struct table *table, const struct layout *layouts,
                           const struct cell *cells)
{
    size_t owed_spaces = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        if (!table->columns[i].title)
            continue;
        struct short_text buffer;
        const char *text = cells ? readable(cells[i], &buffer) : table->columns[i].title;
        size_t padding = layouts[i].width - escape_terminal(NULL, text);
        owed_spaces += 2 + (layouts[i].has_numbers ? padding : 0);
        if (*text) {
            fprintf(table->out->file, "%*s", (int)owed_spaces, "");
            output_text(table->out, cells ? STYLE_PLAIN : STYLE_FAINT, "%s", text);
            owed_spaces = 0;
        }
        owed_spaces += layouts[i].has_numbers ? 0 : padding;
    }
    output_blank_line(table->out);
}

static void write_text(struct table *table)
{
    struct layout *layouts = memory_zeroed(table->column_count, sizeof *layouts);
    for (size_t column = 0; column < table->column_count; column++) {
        if (!table->columns[column].title)
            continue;
        struct layout *layout = &layouts[column];
        layout->width = escape_terminal(NULL, table->columns[column].title);
        for (size_t i = column; i < table->held.count; i += table->column_count) {
            struct short_text buffer;
            size_t width = escape_terminal(NULL, readable(table->held.items[i], &buffer));
            layout->width = width > layout->width ? width : layout->width;
            layout->has_numbers |= table->held.items[i].kind >= CELL_INTEGER;
        }
    }
    write_text_row(table, layouts, NULL);
    for (size_t i = 0; i < table->held.count; i += table->column_count)
        write_text_row(table, layouts, &table->held.items[i]);
    free(layouts);
}

void table_end(struct table *table)
{
    if (table->held.count)
        write_text(table);
    output_close(table->out, ']');
    vector_free(&table->held);
}

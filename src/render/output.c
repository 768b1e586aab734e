#include "render/output.h"

#include "render/escape.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

void output_begin(struct output *out)
{
    out->needs_comma = false;
    output_open(out, NULL, '{');
}

void output_end(struct output *out)
{
    output_close(out, '}');
    if (out->format == OUTPUT_JSON)
        putc('\n', out->file);
    arena_free(&out->texts);
}

void output_cell(struct output *out, struct cell cell)
{
    bool json = out->format == OUTPUT_JSON;
    bool is_real = cell.kind == CELL_RATIO || cell.kind == CELL_PERCENT;
    if (cell.kind == CELL_NONE || (is_real && !isfinite(cell.real)))
        fputs(json ? "null" : "", out->file);
    else if (cell.kind == CELL_TEXT || cell.kind == CELL_FIGURE)
        (json ? escape_json : escape_csv)(out->file, cell.text);
    else if (cell.kind == CELL_BOOLEAN)
        fputs(cell.integer ? "true" : "false", out->file);
    else if (is_real)
        fprintf(out->file, "%.10g", cell.kind == CELL_PERCENT ? cell.real * 100 : cell.real);
    else
        fprintf(out->file, "%" PRId64, cell.integer);
}

static bool start_json_value(struct output *out, const char *key)
{
    if (out->format != OUTPUT_JSON)
        return false;
    if (out->needs_comma)
        fputs(key ? ", " : ",\n ", out->file);
    if (key) {
        escape_json(out->file, key);
        fputs(": ", out->file);
    }
    out->needs_comma = true;
    return true;
}

void output_field(struct output *out, const char *key, struct cell cell)
{
    if (start_json_value(out, key))
        output_cell(out, cell);
}

void output_open(struct output *out, const char *key, char bracket)
{
    if (start_json_value(out, key))
        putc(bracket, out->file);
    out->needs_comma = false;
}

void output_close(struct output *out, char bracket)
{
    if (out->format == OUTPUT_JSON)
        putc(bracket, out->file);
    out->needs_comma = true;
}

void output_record(struct output *out, const struct field *fields, size_t count)
{
    for (size_t i = 0; i < count; i++)
        output_field(out, fields[i].key, fields[i].cell);
    for (size_t i = 0; out->format == OUTPUT_CSV && i < 2 * count; i++) {
        output_cell(out, i < count ? cell_text(fields[i].key) : fields[i - count].cell);
        putc((i + 1) % count ? ',' : '\n', out->file);
    }
}

__attribute__((format(printf, 3, 0))) static void
print_styled(struct output *out, enum style style, const char *format, va_list arguments)
{
    static const char *const codes[] = {
        [STYLE_STRONG] = "\033[1m", [STYLE_FAINT] = "\033[2m", [STYLE_WARNING] = "\033[33m"};
    char *text;
    if (out->format != OUTPUT_TEXT || vasprintf(&text, format, arguments) < 0)
        return;
    bool styled = out->colour && style != STYLE_PLAIN;
    if (styled)
        fputs(codes[style], out->file);
    escape_terminal(out->file, text);
    if (styled)
        fputs("\033[0m", out->file);
    free(text);
}

void output_text(struct output *out, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_styled(out, style, format, arguments);
    va_end(arguments);
}

void output_line(struct output *out, enum style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_styled(out, style, format, arguments);
    va_end(arguments);
    output_blank_line(out);
}

void output_blank_line(struct output *out)
{
    if (out->format == OUTPUT_TEXT)
        putc('\n', out->file);
}

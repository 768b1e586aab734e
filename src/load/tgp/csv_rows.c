#include "load/tgp/csv_rows.h"

#include "base/vector.h"
#include "load/import/source.h"
#include "load/tgp/number_formats.h"

#include <csv.h>
#include <ctype.h>
#include <fnmatch.h>
#include <math.h>
#include <string.h>

enum {
    BLOCK_BYTES = 64 << 10,
    MAX_FIELD_MIB = 16,
    MOST_PLACES = 64,  /* at which a heading is looked for */
    EXACT_DIGITS = 18, /* that always fit 64 bits */
};

struct reader {
    const char *headings[CSV_MOST_COLUMNS];
    size_t columns, added_columns; /* the second by the user, under headings of their own */
    size_t least_fields;           /* that reach the last of the columns */
    csv_row_handler *handler;
    void *context;
    struct csv_row row;
    VECTOR(char) texts;
    size_t starts[MOST_PLACES];
    size_t field_count, filled_count; /* all; and up to the last that is not empty */
    uint32_t inner_newlines;
    int last_terminator;
    bool has_data, has_header, has_title, has_quotes, failed;
};

static void take_field(void *text, size_t length, void *context)
{
    struct reader *reader = context;
    size_t column = reader->field_count++;
    if (length)
        reader->filled_count = reader->field_count;
    if (column >= (reader->has_data ? reader->least_fields : MOST_PLACES))
        return;
    vector_reserve(&reader->texts, reader->texts.count + length + 1);
    char *copy = reader->texts.items + reader->texts.count;
    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    reader->starts[column] = reader->texts.count;
    reader->texts.count += length + 1;
    for (; reader->has_quotes && (copy = strchr(copy, '\n')); copy++)
        reader->inner_newlines++;
}

static bool looks_numeric(const char *text)
{
    text += *text == '-';
    return isdigit((unsigned char)*text) && !text[strspn(text, "0123456789.,eE+")];
}

/* A row that fills the columns is data as soon as it resembles some, so that a bad first row is not
 * dropped as a header. */
static bool looks_like_data(const struct reader *reader, const char *text)
{
    return looks_numeric(text) ||
           (reader->filled_count == reader->columns && isdigit((unsigned char)*text)) ||
           strcasecmp(text, "Start GC") == 0 || strcasecmp(text, "End GC") == 0;
}

static bool place_by_headings(struct reader *reader)
{
    uint8_t places[CSV_MOST_COLUMNS];
    size_t least_fields = 0;
    size_t fields = reader->field_count < MOST_PLACES ? reader->field_count : MOST_PLACES;
    for (size_t column = 0; column < reader->columns; column++) {
        size_t place = 0;
        while (place < fields &&
               (memchr(places, (int)place, column) ||
                fnmatch(reader->headings[column], reader->texts.items + reader->starts[place],
                        FNM_CASEFOLD | FNM_EXTMATCH) != 0))
            place++;
        if (place == fields)
            return false;
        places[column] = (uint8_t)place;
        least_fields = place < least_fields ? least_fields : place + 1;
    }
    memcpy(reader->row.places, places, reader->columns);
    reader->least_fields = least_fields;
    reader->added_columns = reader->filled_count - reader->columns;
    return true;
}

static bool handle_row(struct reader *reader)
{
    if (!reader->has_data && reader->filled_count >= reader->columns && place_by_headings(reader))
        return reader->has_header = true;
    for (size_t column = 0; column < reader->columns; column++) {
        size_t place = reader->row.places[column];
        reader->row.fields[column] =
            place < reader->field_count ? reader->texts.items + reader->starts[place] : "";
        reader->has_data = reader->has_data || looks_like_data(reader, reader->row.fields[column]);
    }
    /* Among the narrow files, only the width tells one kind from another. */
    if (!reader->has_data && reader->columns == CSV_MOST_COLUMNS &&
        reader->filled_count > reader->columns)
        reader->added_columns = reader->filled_count - reader->columns;
    bool fits = reader->field_count >= reader->least_fields &&
                reader->filled_count <= reader->columns + reader->added_columns;
    if (!reader->has_data) {
        *(fits ? &reader->has_header : &reader->has_title) = true;
        for (size_t column = 1; fits && column < reader->columns; column++)
            if (strncasecmp(reader->row.fields[column], "timestamp", strlen("timestamp")) == 0)
                return csv_reject(&reader->row, column, "which should come first");
        return true;
    }
    return fits ? reader->handler(reader->context, &reader->row)
                : error_set(reader->row.error, "%zu columns, where there should be %zu",
                            reader->filled_count, reader->least_fields);
}

static void end_row(int terminator, void *context)
{
    struct reader *reader = context;
    if (!reader->failed && reader->filled_count)
        reader->failed = !handle_row(reader);
    bool ends_pair = terminator == '\n' && reader->last_terminator == '\r' && !reader->field_count;
    if (!reader->failed && !ends_pair)
        reader->row.line += 1 + reader->inner_newlines;
    reader->last_terminator = terminator;
    reader->field_count = reader->filled_count = reader->texts.count = reader->inner_newlines = 0;
}

/* Commas may be decimal marks, so they must outnumber another delimiter well to win. */
static unsigned char delimiter_of(const char *bytes, size_t length)
{
    size_t counts[256] = {0};
    for (size_t i = 0; i < length; i++)
        counts[(unsigned char)bytes[i]]++;
    unsigned char other = counts['\t'] > counts[';'] ? '\t' : ';';
    return counts[other] * 2 >= counts[','] ? other : ',';
}

static bool parse_all(struct reader *reader, struct source *source, struct csv_parser *parser)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    struct error *error = reader->row.error;
    char block[BLOCK_BYTES];
    size_t length;
    if (!source_read(source, block, sizeof block, &length, error))
        return false;
    if (memchr(block, '\0', length))
        return error_set(error, "this is not UTF-8 text; save it as CSV in UTF-8");
    csv_set_delim(parser, delimiter_of(block, length));
    reader->row.decimal_mark = csv_get_delim(parser) == ',' ? '.' : ',';
    size_t skipped = length >= 3 && memcmp(block, byte_order_mark, 3) == 0 ? 3 : 0;
    for (; length && !reader->failed; skipped = 0) {
        reader->has_quotes = reader->has_quotes || memchr(block, '"', length);
        if (csv_parse(parser, block + skipped, length - skipped, take_field, end_row, reader) !=
            length - skipped)
            return error_set(error, "%s", csv_strerror(csv_error(parser)));
        if (!reader->failed && csv_get_buffer_size(parser) > MAX_FIELD_MIB << 20)
            return error_set(error, "a field is longer than the limit of %d MiB", MAX_FIELD_MIB);
        if (!reader->failed && !source_read(source, block, sizeof block, &length, error))
            return false;
    }
    csv_fini(parser, take_field, end_row, reader);
    if (!reader->failed && source_is_cut_off(source))
        return error_set(error, "the file is cut short");
    if (reader->has_title && !reader->has_header && !reader->has_data)
        return error_set(error, "no row so far has %zu columns", reader->columns);
    return !reader->failed;
}

bool csv_read_rows(const char *path, const char *headings, csv_row_handler *handler, void *context,
                   struct error *error)
{
    struct source *source = source_open(path, NULL, error);
    if (!source)
        return false;
    struct reader reader = {
        .handler = handler, .context = context, .row = {.line = 1, .error = error}};
    char *patterns = memory_copy_text(headings);
    for (char *rest = patterns; rest; reader.least_fields = ++reader.columns) {
        reader.headings[reader.columns] = strsep(&rest, ",");
        reader.row.places[reader.columns] = (uint8_t)reader.columns;
    }
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    /* A field's buffer grows by this much at a time. */
    csv_set_blk_size(&parser, 1 << 20);
    bool ok = parse_all(&reader, source, &parser) ||
              error_add_context(error, "%s:%u", path, reader.row.line);
    csv_free(&parser);
    free(patterns);
    vector_free(&reader.texts);
    source_close(source);
    return ok;
}

bool csv_reject(const struct csv_row *row, size_t column, const char *complaint)
{
    return error_set(row->error, "column %d has '%.60s', %s", row->places[column] + 1,
                     row->fields[column], complaint);
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

enum reading {
    READ_WHOLE,
    READ_NO_NUMBER,
    READ_TOO_LARGE,
};

static enum reading read_plain(const char *text, char decimal_mark, bool rounds, int64_t *value)
{
    const char *digits = text + (*text == '-');
    const char *end = digits;
    uint64_t number = 0;
    for (; is_digit(*end); end++)
        number = number * 10 + (uint64_t)(*end - '0');
    if (end - digits > EXACT_DIGITS + 1 || number >= INT64_MAX)
        return READ_TOO_LARGE;
    bool is_number = end != digits;
    if (*end == '.' || *end == decimal_mark) {
        size_t zeros = strspn(++end, "0");
        number += *end >= '5';
        /* 1.000 may be a thousand. */
        end += rounds ? strspn(end, "0123456789") : zeros == 3 ? 0 : zeros;
    }
    *value = *text == '-' ? -(int64_t)number : (int64_t)number;
    return is_number && !*end ? READ_WHOLE : READ_NO_NUMBER;
}

static bool whole_number(const struct csv_row *row, size_t column, bool rounds, int64_t *value)
{
    const char *text = row->fields[column];
    enum reading reading = read_plain(text, row->decimal_mark, rounds, value);
    char plain[PLAIN_NUMBER_BYTES];
    if (reading == READ_NO_NUMBER && number_without_format(text, row->decimal_mark, plain))
        reading = read_plain(plain, '.', rounds, value);
    if (reading == READ_WHOLE)
        return true;
    return csv_reject(row, column,
                      reading == READ_TOO_LARGE ? "which does not fit in 64 bits"
                      : looks_numeric(text) && strpbrk(text, "eE")
                          ? "which may have lost digits; write the number out in full"
                          : "where there should be a whole number in plain digits");
}

bool csv_integer(const struct csv_row *row, size_t column, int64_t *value)
{
    return whole_number(row, column, false, value);
}

bool csv_timestamp(const struct csv_row *row, size_t column, int64_t *value)
{
    return whole_number(row, column, true, value);
}

bool csv_real(const struct csv_row *row, size_t column, double *value)
{
    char *text = memory_copy_text(row->fields[column]);
    char *mark = strchr(text, row->decimal_mark);
    if (mark)
        *mark = '.';
    char *end;
    *value = strtod(text, &end);
    bool ok = end != text && !*end && isfinite(*value);
    free(text);
    return ok || csv_reject(row, column, "where there should be a number");
}

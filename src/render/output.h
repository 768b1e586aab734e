/* Where a result goes, and in what form. A result is described once, as fields and tables of typed
 * cells, and comes out as text, CSV or JSON. */
#pragma once

#include "base/arena.h"
#include "render/units.h"

#include <stdbool.h>
#include <stdio.h>

enum output_format {
    OUTPUT_TEXT,
    OUTPUT_CSV,
    OUTPUT_JSON
};

struct output {
    FILE *file;
    enum output_format format;
    bool colour;
    bool needs_comma;   /* in JSON, before the next value */
    struct arena texts; /* for strings that are needed until output_end() */
};

enum cell_kind {
    CELL_NONE, /* unknown: null in JSON, and empty elsewhere */
    CELL_TEXT,
    CELL_BOOLEAN,
    CELL_INTEGER,
    CELL_DURATION, /* nanoseconds */
    CELL_RATIO,
    CELL_PERCENT, /* holds a fraction, and is written out of 100 */
    CELL_FIGURE,  /* text that is aligned like a number */
};

struct cell {
    enum cell_kind kind;
    union {
        const char *text;
        int64_t integer;
        double real;
    };
};

#define cell_none() ((struct cell){.kind = CELL_NONE})
#define cell_text(value) ((struct cell){CELL_TEXT, .text = (value)})
#define cell_figure(value) ((struct cell){CELL_FIGURE, .text = (value)})
#define cell_boolean(value) ((struct cell){CELL_BOOLEAN, .integer = (value)})
#define cell_integer(value) ((struct cell){CELL_INTEGER, .integer = (int64_t)(value)})
#define cell_duration(ns) ((struct cell){CELL_DURATION, .integer = (ns)})
#define cell_ratio(value) ((struct cell){CELL_RATIO, .real = (value)})
#define cell_percent(fraction) ((struct cell){CELL_PERCENT, .real = (fraction)})

/* Every result stands between these two. In JSON, it is one object. */
void output_begin(struct output *out);
void output_end(struct output *out);

/* As CSV or JSON has it. */
void output_cell(struct output *out, struct cell cell);

/* These do nothing unless the format is JSON. `key` is NULL inside an array. */
void output_field(struct output *out, const char *key, struct cell cell);
void output_open(struct output *out, const char *key, char bracket);
void output_close(struct output *out, char bracket);

struct field {
    const char *key;
    struct cell cell;
};

/* Fields in JSON; in CSV, a header and one row; nothing in text. */
void output_record(struct output *out, const struct field *fields, size_t count);

enum style {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_WARNING
};

/* These do nothing unless the format is text. They escape what they print, so a line ends with
 * output_line() and not with a newline in the format. */
__attribute__((format(printf, 3, 4))) void output_text(struct output *out, enum style style,
                                                       const char *format, ...);
__attribute__((format(printf, 3, 4))) void output_line(struct output *out, enum style style,
                                                       const char *format, ...);
void output_blank_line(struct output *out);

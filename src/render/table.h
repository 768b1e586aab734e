/* A table: aligned columns in text, a header and rows in CSV, an array of objects in JSON. */
#pragma once

#include "render/output.h"

struct column {
    const char *key;   /* in CSV and JSON; NULL for a column that only text has */
    const char *title; /* in text; NULL for a column that text leaves out */
};

/* One that every format leaves out unless `is_shown`. */
#define COLUMN_IF(is_shown, key, title)                                                            \
    {                                                                                              \
        (is_shown) ? (key) : NULL, (is_shown) ? (title) : NULL                                     \
    }

struct table {
    struct output *out;
    const struct column *columns;
    size_t column_count;
    VECTOR(struct cell) held; /* text is aligned at the end, so its strings must last until then */
};

/* `key` names the array in JSON. */
struct table table_begin(struct output *out, const char *key, const struct column *columns,
                         size_t column_count);
/* One cell for each column. */
void table_row(struct table *table, const struct cell *cells);
void table_end(struct table *table);

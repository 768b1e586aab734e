/* One dimension's value for every slice. Values that read the same are one value, so 1, 1.0 and "1"
 * share a row. */
#pragma once

#include "model/trace.h"

typedef uint32_t value_id; /* dense */

#define NO_VALUE 0
#define NO_VALUE_TEXT "(none)"

struct values {
    /* A dimension that follows from a slice's site or thread keeps a value for each of those. */
    const uint32_t *key_of_slice; /* NULL if the key is the slice */
    value_id *of_key;             /* a block, of that many bytes */
    size_t of_key_bytes;
    struct string_table texts;
    VECTOR(double) numbers; /* by value; NaN for what is no number */
};

/* No key has a value yet. */
struct values *values_new(const uint32_t *key_of_slice, size_t key_count);
/* Keeps the values, but no key has one. */
void values_reset_keys(struct values *values, const uint32_t *key_of_slice, size_t key_count);
void values_free(struct values *values);

static inline value_id value_at(const struct values *values, slice_id slice)
{
    return values->of_key[values->key_of_slice ? values->key_of_slice[slice] : slice];
}

static inline const char *value_text(const struct values *values, value_id value)
{
    return value ? string_text(&values->texts, value - 1) : NO_VALUE_TEXT;
}

value_id values_add(struct values *values, const char *text, double number);
value_id values_add_text(struct values *values, const char *text);
__attribute__((format(printf, 3, 4))) value_id
values_add_printed(struct values *values, double number, const char *format, ...);

/* Numbers in their order, then texts in theirs, then no value. */
int values_compare(const struct values *values, value_id a, value_id b);

/* A row of the trace's dimensions, as text. `digits` may hold the result. */
const char *dimension_text(const struct trace *trace, size_t row, char digits[static 32]);

/* Reads "12", "0.5" or a time such as "3ms", which gives nanoseconds. NaN for anything else. */
double number_from_text(const char *text);

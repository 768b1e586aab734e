#include "analyze/dimensions/values.h"

#include "base/numbers.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void values_reset_keys(struct values *values, const uint32_t *key_of_slice, size_t key_count)
{
    block_free(values->of_key, values->of_key_bytes);
    values->key_of_slice = key_of_slice;
    values->of_key_bytes = (key_count + 1) * sizeof *values->of_key;
    values->of_key = block_grow(NULL, 0, values->of_key_bytes);
}

struct values *values_new(const uint32_t *key_of_slice, size_t key_count)
{
    struct values *values = memory_zeroed(1, sizeof *values);
    values_reset_keys(values, key_of_slice, key_count);
    vector_push(&values->numbers, NAN);
    vector_push(&values->numbers, NAN); /* the empty text */
    return values;
}

void values_free(struct values *values)
{
    if (!values)
        return;
    block_free(values->of_key, values->of_key_bytes);
    string_table_free(&values->texts);
    vector_free(&values->numbers);
    free(values);
}

value_id values_add(struct values *values, const char *text, double number)
{
    value_id value = string_intern(&values->texts, text) + 1;
    if (value == values->numbers.count)
        vector_push(&values->numbers, number);
    return value;
}

value_id values_add_text(struct values *values, const char *text)
{
    char *end;
    double number = strtod(text, &end);
    return values_add(values, text, *end || !isfinite(number) ? NAN : number);
}

value_id values_add_printed(struct values *values, double number, const char *format, ...)
{
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return values_add(values, text, number);
}

int values_compare(const struct values *values, value_id a, value_id b)
{
    if (!a || !b)
        return COMPARE(!a, !b);
    double x = values->numbers.items[a];
    double y = values->numbers.items[b];
    int order = isnan(x) || isnan(y) ? COMPARE(!!isnan(x), !!isnan(y)) : COMPARE(x, y);
    return order ? order : strcmp(value_text(values, a), value_text(values, b));
}

const char *dimension_text(const struct trace *trace, size_t row, char digits[static 32])
{
    union dimension_value value = trace->dimensions.value[row];
    switch (trace->dimensions.kind[row]) {
    case DIMENSION_TEXT:
        return trace_text(trace, (string_id)value.integer);
    case DIMENSION_BOOLEAN:
        return value.integer ? "true" : "false";
    case DIMENSION_INTEGER:
        snprintf(digits, 32, "%" PRId64, value.integer);
        return digits;
    default:
        /* The fewest digits that still tell it from every other double. */
        for (int precision = 15; precision <= 17; precision++) {
            snprintf(digits, 32, "%.*g", precision, value.real);
            if (strtod(digits, NULL) == value.real)
                break;
        }
        return digits;
    }
}

double number_from_text(const char *text)
{
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"ns", 1}, {"us", 1e3}, {"µs", 1e3}, {"ms", 1e6}, {"s", 1e9}};
    char *unit;
    double number = strtod(text, &unit);
    if (unit == text || !isfinite(number))
        return NAN;
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcmp(unit, units[i].name) == 0)
            return round(number * units[i].ns);
    return *unit ? NAN : number;
}

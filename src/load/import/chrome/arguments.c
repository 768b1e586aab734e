#include "load/import/chrome/arguments.h"

#include "model/chrome_extras.h"

#include <math.h>
#include <stdio.h>

enum {
    /* An object whose path is longer stays JSON text, or its members' names would repeat it. */
    MAX_PATH_BYTES = 256
};

static void add_dimension(struct trace *trace, slice_id slice, string_id name,
                          const struct json *json)
{
    enum dimension_kind kind = DIMENSION_TEXT;
    union dimension_value value;
    if (json->type == JSON_TRUE || json->type == JSON_FALSE) {
        kind = DIMENSION_BOOLEAN;
        value.integer = json->type == JSON_TRUE;
    } else if (json->type == JSON_NUMBER && json_integer(json, &value.integer)) {
        kind = DIMENSION_INTEGER;
    } else if (json->type == JSON_NUMBER && json_real(json, &value.real) &&
               strspn(json->text.start, "-0123456789") < json->text.length) {
        kind = DIMENSION_REAL;
    } else {
        value.integer = string_intern_bytes(&trace->strings, json->text.start, json->text.length);
    }
    struct dimensions *dimensions = &trace->dimensions;
    uint32_t row = dimensions_add(dimensions);
    dimensions->slice[row] = slice;
    dimensions->name[row] = name;
    dimensions->value[row] = value;
    dimensions->kind[row] = (uint8_t)kind;
    if (slice == NO_ID)
        dimensions->at_end[row] = true;
}

/* The path is at the start of `path`, and ends in a dot unless it is empty. */
static void add_members(struct trace *trace, const struct json *object, slice_id slice,
                        char path[MAX_PATH_BYTES], size_t path_length)
{
    JSON_EACH(member, object) {
        struct json_text key = member->key;
        if (member->type == JSON_NULL)
            continue;
        if (member->type == JSON_OBJECT && path_length + key.length < MAX_PATH_BYTES) {
            *(char *)mempcpy(path + path_length, key.start, key.length) = '.';
            add_members(trace, member, slice, path, path_length + key.length + 1);
        } else if (path_length) {
            char *name =
                memory_printf("%.*s%.*s", (int)path_length, path, (int)key.length, key.start);
            add_dimension(trace, slice, string_intern(&trace->strings, name), member);
            free(name);
        } else if (slice != NO_ID && text_is(key, CHROME_UNFINISHED_ARGUMENT)) {
            trace->slices.flags[slice] |= SLICE_UNFINISHED;
        } else if (slice != NO_ID && text_is(key, CHROME_CONTINUED_ARGUMENT)) {
            trace->slices.flags[slice] |= SLICE_CONTINUED;
        } else {
            add_dimension(trace, slice, string_intern_bytes(&trace->strings, key.start, key.length),
                          member);
        }
    }
}

void add_dimensions(struct import *import, const struct json *args, slice_id slice)
{
    char path[MAX_PATH_BYTES];
    if (args && args->type == JSON_OBJECT)
        add_members(import->trace, args, slice, path, 0);
}

/* "memory[2] heap": the event's name, its id, and the argument unless that is "value". */
static string_id series_name(struct trace *trace, const struct event *event, struct json_text key)
{
    struct json_text name = text_of(event->name);
    struct json_text id = text_of(event_id(event));
    if (text_is(key, "value"))
        key.length = 0;
    if (!id.length && !key.length)
        return string_intern_bytes(&trace->strings, name.start, name.length);
    char text[1024];
    snprintf(text, sizeof text, "%.*s%s%.*s%s%s%.*s", (int)name.length, name.start,
             id.length ? "[" : "", (int)id.length, id.start, id.length ? "]" : "",
             key.length ? " " : "", (int)key.length, key.start);
    return string_intern(&trace->strings, text);
}

void add_samples(struct import *import, const struct event *event, process_id process,
                 int64_t time_ns)
{
    if (!event->args || event->args->type != JSON_OBJECT)
        return;
    struct samples *samples = &import->trace->samples;
    JSON_EACH(member, event->args) {
        double value;
        if (!json_real(member, &value) || !isfinite(value))
            continue;
        uint32_t row = samples_add(samples);
        samples->time_ns[row] = time_ns;
        samples->value[row] = value;
        samples->name[row] = series_name(import->trace, event, member->key);
        samples->process[row] = process;
    }
}

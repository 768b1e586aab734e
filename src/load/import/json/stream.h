/* Walks a JSON document of any size, a window at a time. The caller steps through the outer arrays
 * and objects, and has the values inside them parsed.
 *
 * A function that returns false or NULL has stopped the input, as input.h says. */
#pragma once

#include "load/import/input.h"
#include "load/import/json/value.h"

struct json_stream {
    struct input *input;
    struct json_parser *parser;
    const char *parsed;           /* where the values that were parsed last begin in the input */
    uint64_t single_until_offset; /* a batch failed, so values are parsed one by one up to here */
};

struct json_stream json_stream_over(struct input *input);
void json_stream_free(struct json_stream *stream);

/* The next character that is not white space, which stays in the input; -1 at the end. */
int json_peek(struct json_stream *stream);

/* Steps through an array or an object, whose opening bracket must be next. A comma after the last
 * item is tolerated. `read_items` takes one or more items; `read_member` takes one value, and the
 * key lasts until it does. */
typedef bool json_items_reader(void *context);
typedef bool json_member_reader(void *context, struct json_text key);
bool json_read_array(struct json_stream *stream, json_items_reader *read_items, void *context);
bool json_read_object(struct json_stream *stream, json_member_reader *read_member, void *context);

/* Results last until the stream is next used. */
const struct json *json_read_value(struct json_stream *stream);
/* One or more of an array's items, as an array. */
const struct json *json_read_items(struct json_stream *stream);
/* Of any length. Only its brackets and quotes are checked. */
bool json_skip_value(struct json_stream *stream);
/* Nothing but white space may be left. */
bool json_read_end(struct json_stream *stream);

/* Fails with the place of a value that has just been read. */
bool json_reject(struct json_stream *stream, const struct json *value, const char *cause);

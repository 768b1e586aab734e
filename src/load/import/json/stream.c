#include "load/import/json/stream.h"

#include "base/numbers.h"
#include "load/import/json/scan.h"

enum {
    BATCH_BYTES = BUFFER_KIB(32) /* the text and its nodes fit in the cache */
};

struct json_stream json_stream_over(struct input *input)
{
    return (struct json_stream){.input = input, .parser = json_parser_create()};
}

void json_stream_free(struct json_stream *stream)
{
    json_parser_free(stream->parser);
}

int json_peek(struct json_stream *stream)
{
    struct input *input = stream->input;
    for (; input_has(input, 1); input->next++)
        if (!json_is_space(*input->next))
            return (unsigned char)*input->next;
    return -1;
}

static bool take_if(struct json_stream *stream, char wanted)
{
    bool is_next = json_peek(stream) == wanted;
    stream->input->next += is_next;
    return is_next;
}

static bool reject_next(struct json_stream *stream, const char *wanted)
{
    return json_peek(stream) < 0 ? input_cut_off(stream->input)
                                 : input_damaged(stream->input, stream->input->next,
                                                 "not valid JSON: %s should be here", wanted);
}

bool json_skip_value(struct json_stream *stream)
{
    struct input *input = stream->input;
    for (struct json_scan scan = {0}; !scan.is_done; scan.length = 0) {
        if (!input_need(input, 1) || !json_scan_view(input, &scan))
            return false;
        input->next += scan.length;
    }
    return true;
}

static const struct json *parse(struct json_stream *stream, size_t length, struct json_fault *fault)
{
    stream->parsed = stream->input->next;
    const struct json *list = json_parse_list(stream->parser, stream->parsed, length, fault);
    if (list)
        stream->input->next += length;
    return list;
}

static const struct json *read_one_item(struct json_stream *stream)
{
    struct input *input = stream->input;
    struct json_scan scan = {0};
    json_peek(stream);
    while (!scan.is_done && scan.length <= MAX_ITEM_BYTES && input_has(input, scan.length + 1))
        if (!json_scan_view(input, &scan))
            return NULL;
    if (scan.length > MAX_ITEM_BYTES) {
        input_damaged(input, input->next,
                      "the value that begins here is longer than the limit of %d MiB",
                      MAX_ITEM_BYTES >> 20);
        return NULL;
    }
    if (!scan.is_done) {
        input_cut_off(input);
        return NULL;
    }
    struct json_fault fault = {0, "not valid JSON: a value should be here"};
    const struct json *list = scan.length ? parse(stream, scan.length, &fault) : NULL;
    if (!list)
        input_damaged(input, input->next + fault.offset, "%s", fault.cause);
    return list;
}

const struct json *json_read_value(struct json_stream *stream)
{
    const struct json *list = read_one_item(stream);
    return list ? list + 1 : NULL;
}

/* Up to the last place that looks like the gap between two objects; 0 if there is none. */
static size_t guess_batch_length(const char *text, size_t length)
{
    for (const char *open; (open = memrchr(text, '{', length));) {
        length = (size_t)(open - text);
        while (length && json_is_space(text[length - 1]))
            length--;
        if (!length || text[length - 1] != ',')
            continue;
        for (length--; length && json_is_space(text[length - 1]);)
            length--;
        if (length && text[length - 1] == '}')
            return length;
    }
    return 0;
}

/* A wrong guess leaves a string or a bracket open, so a batch that parses was cut in the right
 * place. One that does not is read again item by item, which also finds any damage. */
const struct json *json_read_items(struct json_stream *stream)
{
    struct input *input = stream->input;
    uint64_t offset = input->end_offset - input_available(input);
    if (offset >= stream->single_until_offset) {
        input_has(input, BATCH_BYTES);
        size_t length = guess_batch_length(
            input->next, (size_t)min_i64((int64_t)input_available(input), BATCH_BYTES));
        struct json_fault fault;
        const struct json *list = length ? parse(stream, length, &fault) : NULL;
        if (list)
            return list;
        stream->single_until_offset = offset + BATCH_BYTES;
    }
    return read_one_item(stream);
}

bool json_read_array(struct json_stream *stream, json_items_reader *read_items, void *context)
{
    if (!take_if(stream, '['))
        return reject_next(stream, "an array");
    while (!take_if(stream, ']')) {
        if (!read_items(context))
            return false;
        if (!take_if(stream, ',') && json_peek(stream) != ']')
            return reject_next(stream, "a comma or ]");
    }
    return true;
}

bool json_read_object(struct json_stream *stream, json_member_reader *read_member, void *context)
{
    if (!take_if(stream, '{'))
        return reject_next(stream, "an object");
    while (!take_if(stream, '}')) {
        if (json_peek(stream) != '"')
            return reject_next(stream, "a key in quotes");
        const struct json *key = json_read_value(stream);
        if (!key)
            return false;
        if (!take_if(stream, ':'))
            return reject_next(stream, "a colon");
        if (!read_member(context, key->text))
            return false;
        if (!take_if(stream, ',') && json_peek(stream) != '}')
            return reject_next(stream, "a comma or }");
    }
    return true;
}

bool json_read_end(struct json_stream *stream)
{
    return json_peek(stream) < 0 ||
           input_damaged(stream->input, stream->input->next, "more follows the end of the JSON");
}

bool json_reject(struct json_stream *stream, const struct json *value, const char *cause)
{
    return input_damaged(stream->input, stream->parsed + value->offset, "%s", cause);
}

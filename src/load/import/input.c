#include "load/import/input.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    READ_BYTES = BUFFER_KIB(256)
};

bool input_open(struct input *input, const char *path, void (*progress)(double fraction),
                struct error *error)
{
    *input = (struct input){.error = error, .source = source_open(path, progress, error)};
    vector_reserve(&input->buffer, READ_BYTES);
    input->next = input->end = input->buffer.items;
    return input->source;
}

void input_close(struct input *input)
{
    if (input->source)
        source_close(input->source);
    vector_free(&input->buffer);
}

void input_refill(struct input *input, size_t wanted)
{
    if (input->is_drained)
        return;
    size_t held = input_available(input);
    memmove(input->buffer.items, input->next, held);
    size_t room = wanted + READ_BYTES;
    vector_reserve(&input->buffer, room + INPUT_PADDING_BYTES);
    while (held < wanted && !input->is_drained) {
        size_t length = 0;
        if (!source_read(input->source, input->buffer.items + held, room - held, &length,
                         input->error))
            input->state = INPUT_FAILED;
        input->is_drained = !length || input->state == INPUT_FAILED;
        input->end_offset += length;
        held += length;
    }
    memset(input->buffer.items + held, 0, INPUT_PADDING_BYTES);
    input->next = input->buffer.items;
    input->end = input->next + held;
    if (input->is_drained && source_is_cut_off(input->source))
        input_cut_off(input);
}

bool input_cut_off(struct input *input)
{
    if (input->state == INPUT_GOOD)
        input->state = INPUT_CUT_OFF;
    return false;
}

bool input_damaged(struct input *input, const char *at, const char *format, ...)
{
    if (input->state == INPUT_FAILED)
        return false;
    input->state = INPUT_FAILED;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(input->error->message, sizeof input->error->message, format, arguments);
    va_end(arguments);
    return error_add_context(input->error, "at byte %" PRIu64 "%s",
                             input->end_offset - (uint64_t)(input->end - at),
                             source_is_packed(input->source) ? " of the unpacked data" : "");
}

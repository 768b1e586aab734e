/* A file or a pipe, read once from start to end, and unpacked if it is gzip or zstd.
 *
 * Readers look at the bytes from `next` to `end`, and move `next`. A reader that returns false has
 * stopped: either the input is cut off, or it has failed and the error is filled in. */
#pragma once

#include "base/error.h"
#include "base/vector.h"
#include "load/import/source.h"

enum input_state {
    INPUT_GOOD,
    INPUT_CUT_OFF,
    INPUT_FAILED
};

enum {
    /* Of a string, or of one event with all its arguments. */
    MAX_ITEM_BYTES = 16 << 20,
    /* This many zero bytes follow `end`. */
    INPUT_PADDING_BYTES = 64
};

struct input {
    const char *next, *end;
    enum input_state state;
    struct error *error;
    struct source *source;
    uint64_t end_offset;
    bool is_drained;
    VECTOR(char) buffer;
};

/* "-" is standard input. Close the input whether or not this succeeds. */
bool input_open(struct input *input, const char *path, void (*progress)(double fraction),
                struct error *error);
void input_close(struct input *input);

void input_refill(struct input *input, size_t wanted);

static inline size_t input_available(const struct input *input)
{
    return (size_t)(input->end - input->next);
}

/* Brings that many bytes into view, if the input has them. The bytes may move. */
static inline bool input_has(struct input *input, size_t wanted)
{
    if (__builtin_expect(input_available(input) < wanted, 0))
        input_refill(input, wanted);
    return input_available(input) >= wanted;
}

/* These two return false. The offset in the message is that of `at`, which is in view. */
bool input_cut_off(struct input *input);
__attribute__((format(printf, 3, 4))) bool input_damaged(struct input *input, const char *at,
                                                         const char *format, ...);

/* The same as input_has(), where too few bytes mean that the input is cut off. */
static inline bool input_need(struct input *input, size_t wanted)
{
    return input_has(input, wanted) || input_cut_off(input);
}

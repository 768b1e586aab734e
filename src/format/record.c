#include "format/record.h"

#include "base/varint.h"

#include <string.h>

static const char *text_of(const struct record *record, size_t index)
{
    return record->text[index] ? record->text[index] : "";
}

size_t record_max_bytes(const struct record *record)
{
    size_t bytes = 3 + (size_t)RECORD_NUMBERS * VARINT_MAX_BYTES;
    for (size_t i = 0; i < RECORD_TEXTS; i++)
        bytes += strlen(text_of(record, i)) + 1;
    return bytes;
}

uint8_t *record_encode(uint8_t *out, const struct record *record)
{
    *out++ = (uint8_t)record->kind;
    *out++ = RECORD_NUMBERS;
    for (size_t i = 0; i < RECORD_NUMBERS; i++)
        out = varint_put(out, record->number[i]);
    *out++ = RECORD_TEXTS;
    for (size_t i = 0; i < RECORD_TEXTS; i++)
        out = (uint8_t *)stpcpy((char *)out, text_of(record, i)) + 1;
    return out;
}

const uint8_t *record_decode(const uint8_t *in, const uint8_t *end, struct record *record)
{
    if (end - in < 3)
        return NULL;
    *record = (struct record){.kind = *in++};
    for (size_t i = 0, count = *in++; i < count && in < end; i++) {
        uint64_t unknown;
        in = varint_get(in, i < RECORD_NUMBERS ? &record->number[i] : &unknown);
    }
    if (in >= end)
        return NULL;

    for (size_t i = 0; i < RECORD_TEXTS; i++)
        record->text[i] = "";
    for (size_t i = 0, count = *in++; i < count; i++) {
        const uint8_t *terminator = memchr(in, 0, (size_t)(end - in));
        if (!terminator)
            return NULL;
        if (i < RECORD_TEXTS)
            record->text[i] = (const char *)in;
        in = terminator + 1;
    }
    return in;
}

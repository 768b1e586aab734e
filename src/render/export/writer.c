#include "render/export/writer.h"

#include <stdlib.h>

enum {
    NUMBER_BYTES = 32
};

void writer_flush(struct writer *writer)
{
    fwrite(writer->bytes, 1, writer->used, writer->file);
    writer->used = 0;
}

static void put_digits(char *out, size_t count, uint64_t value)
{
    for (; count >= 2; count -= 2, value /= 100) {
        unsigned pair = value % 100;
        out[count - 2] = (char)('0' + pair / 10);
        out[count - 1] = (char)('0' + pair % 10);
    }
    if (count)
        out[0] = (char)('0' + value);
}

static void write_unsigned(struct writer *writer, uint64_t value)
{
    size_t count = 1;
    for (uint64_t limit = 10; count < 19 && value >= limit; limit *= 10)
        count++;
    put_digits(writer_room(writer, NUMBER_BYTES), count, value);
    writer->used += count;
}

/* Returns the magnitude. */
static uint64_t write_sign(struct writer *writer, int64_t value)
{
    if (value < 0)
        write_text(writer, "-");
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

void write_integer(struct writer *writer, int64_t value)
{
    write_unsigned(writer, write_sign(writer, value));
}

void write_microseconds(struct writer *writer, int64_t ns)
{
    uint64_t magnitude = write_sign(writer, ns);
    write_unsigned(writer, magnitude / 1000);
    char *out = writer_room(writer, 4);
    *out = '.';
    put_digits(out + 1, 3, magnitude % 1000);
    writer->used += 4;
}

void write_real(struct writer *writer, double value)
{
    char text[NUMBER_BYTES];
    snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value)
        snprintf(text, sizeof text, "%.17g", value);
    write_text(writer, text);
    if (!text[strspn(text, "-0123456789")])
        write_text(writer, ".0");
}

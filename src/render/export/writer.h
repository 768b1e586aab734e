/* Buffered output for exports, which write millions of small pieces. A failure to write shows in
 * ferror() of the file. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    WRITER_BYTES = 1 << 16
};

struct writer {
    FILE *file;
    size_t used;
    char bytes[WRITER_BYTES];
};

struct bytes {
    const char *start;
    size_t length;
};

void writer_flush(struct writer *writer);

/* Room for that many bytes, at most WRITER_BYTES. The caller adds what it fills to `used`. */
static inline char *writer_room(struct writer *writer, size_t length)
{
    if (__builtin_expect(length > WRITER_BYTES - writer->used, 0))
        writer_flush(writer);
    return writer->bytes + writer->used;
}

static inline void write_bytes(struct writer *writer, struct bytes bytes)
{
    if (__builtin_expect(bytes.length > WRITER_BYTES, 0)) {
        writer_flush(writer);
        fwrite(bytes.start, 1, bytes.length, writer->file);
        return;
    }
    memcpy(writer_room(writer, bytes.length), bytes.start, bytes.length);
    writer->used += bytes.length;
}

static inline void write_text(struct writer *writer, const char *text)
{
    write_bytes(writer, (struct bytes){text, strlen(text)});
}

void write_integer(struct writer *writer, int64_t value);
/* With three decimals. */
void write_microseconds(struct writer *writer, int64_t ns);
/* Reads back as the same number, and not as an integer. */
void write_real(struct writer *writer, double value);

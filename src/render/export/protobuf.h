/* Writes the wire format of Protocol Buffers into memory. */
#pragma once

#include "base/varint.h"
#include "base/vector.h"
#include "render/export/writer.h"

#include <endian.h>

/* Zero-filled at first; release it with vector_free(). */
typedef VECTOR(uint8_t) protobuf;

enum wire_type {
    WIRE_VARINT,
    WIRE_FIXED64,
    WIRE_SIZED
};

/* Bare, as in a packed field. */
static inline void proto_varint(protobuf *out, uint64_t value)
{
    vector_reserve(out, out->count + VARINT_MAX_BYTES);
    out->count = (size_t)(varint_put(out->items + out->count, value) - out->items);
}

static inline void proto_raw(protobuf *out, const void *bytes, size_t length)
{
    vector_reserve(out, out->count + length);
    memcpy(out->items + out->count, bytes, length);
    out->count += length;
}

static inline void proto_number(protobuf *out, unsigned field, uint64_t value)
{
    proto_varint(out, field << 3 | WIRE_VARINT);
    proto_varint(out, value);
}

static inline void proto_fixed64(protobuf *out, unsigned field, uint64_t value)
{
    value = htole64(value);
    proto_varint(out, field << 3 | WIRE_FIXED64);
    proto_raw(out, &value, sizeof value);
}

static inline void proto_double(protobuf *out, unsigned field, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    proto_fixed64(out, field, bits);
}

static inline void proto_bytes(protobuf *out, unsigned field, struct bytes bytes)
{
    proto_varint(out, field << 3 | WIRE_SIZED);
    proto_varint(out, bytes.length);
    proto_raw(out, bytes.start, bytes.length);
}

/* Starts a message or a packed field. Give the result to proto_close(). */
static inline size_t proto_open(protobuf *out, unsigned field)
{
    proto_varint(out, field << 3 | WIRE_SIZED);
    proto_varint(out, 0);
    return out->count;
}

/* One byte was left for the length, so longer content moves. */
static inline void proto_close(protobuf *out, size_t start)
{
    size_t length = out->count - start;
    if (length >= 0x80) {
        proto_varint(out, length);
        out->count--;
        memmove(out->items + out->count - length, out->items + start, length);
    }
    varint_put(out->items + start - 1, length);
}

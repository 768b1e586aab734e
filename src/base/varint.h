/* Unsigned LEB128, and the zigzag mapping that keeps small negative numbers short. */
#pragma once

#include <stdint.h>

enum {
    VARINT_MAX_BYTES = 10
};

static inline uint8_t *varint_put(uint8_t *out, uint64_t value)
{
    for (; __builtin_expect(value >= 0x80, 0); value >>= 7)
        *out++ = (uint8_t)(value | 0x80);
    *out++ = (uint8_t)value;
    return out;
}

/* Reads at most VARINT_MAX_BYTES, which must all be readable. */
static inline const uint8_t *varint_get(const uint8_t *in, uint64_t *value)
{
    uint64_t byte = *in++;
    uint64_t result = byte & 0x7f;
    for (unsigned shift = 7; __builtin_expect(byte >= 0x80, 0) && shift < 64; shift += 7) {
        byte = *in++;
        result |= (byte & 0x7f) << shift;
    }
    *value = result;
    return in;
}

static inline uint64_t zigzag_encode(uint64_t twos_complement)
{
    return (twos_complement << 1) ^ (0 - (twos_complement >> 63));
}

static inline uint64_t zigzag_decode(uint64_t encoded)
{
    return (encoded >> 1) ^ (0 - (encoded & 1));
}

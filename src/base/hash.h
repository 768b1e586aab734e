/* Non-cryptographic hashes. Inline and free of allocation, so the recorder can use them. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define HASH_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t hash_combine(uint64_t seed, uint64_t value)
{
    uint64_t mixed = (seed ^ (seed >> 31)) * UINT64_C(0xbf58476d1ce4e5b9) + value;
    mixed = (mixed ^ (mixed >> 29)) * HASH_GOLDEN;
    return mixed ^ (mixed >> 32);
}

static inline uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t length)
{
    const unsigned char *next = bytes;
    uint64_t hash = seed + length * HASH_GOLDEN;
    uint64_t word;
    for (; length >= sizeof word; next += sizeof word, length -= sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_combine(hash, word);
    }
    for (word = 0; length; length--)
        word = word << 8 | next[length - 1];
    return hash_combine(hash, word);
}

static inline uint64_t hash_text(uint64_t seed, const char *text)
{
    return hash_bytes(seed, text, strlen(text));
}

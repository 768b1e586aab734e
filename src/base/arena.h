/* Many small allocations that are released together. A zero-filled arena is empty. */
#pragma once

#include "base/vector.h"

struct arena {
    VECTOR(void *) blocks;
    char *next;
    size_t left_bytes;
};

/* Zero-filled, aligned to 8 bytes, and never moved. */
void *arena_allocate(struct arena *arena, size_t bytes);
/* Copies the bytes and adds a terminating zero. */
char *arena_copy(struct arena *arena, const char *bytes, size_t length);
__attribute__((format(printf, 2, 3))) char *arena_printf(struct arena *arena, const char *format,
                                                         ...);
void arena_free(struct arena *arena);

#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    ARENA_BLOCK_BYTES = 32 << 10
};

void *arena_allocate(struct arena *arena, size_t bytes)
{
    bytes = (bytes + 7) & ~(size_t)7;
    if (!arena->next || bytes > arena->left_bytes) {
        arena->left_bytes = bytes > ARENA_BLOCK_BYTES ? bytes : ARENA_BLOCK_BYTES;
        arena->next = memory_zeroed(1, arena->left_bytes);
        vector_push(&arena->blocks, arena->next);
    }
    void *memory = arena->next;
    arena->next += bytes;
    arena->left_bytes -= bytes;
    return memory;
}

char *arena_copy(struct arena *arena, const char *bytes, size_t length)
{
    return memcpy(arena_allocate(arena, length + 1), bytes, length);
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t bytes = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = arena_allocate(arena, bytes);
    va_start(arguments, format);
    vsnprintf(text, bytes, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(struct arena *arena)
{
    VECTOR_EACH(block, &arena->blocks)
        free(*block);
    vector_free(&arena->blocks);
    *arena = (struct arena){0};
}

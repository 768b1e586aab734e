/* Allocation for the reading side. These calls never return NULL: when memory runs out they call
 * the handler, which must not return. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

void memory_set_exhausted_handler(void (*handler)(void));

/* Returns what malloc() or mmap() gave, unless that was a failure. */
__attribute__((returns_nonnull)) void *memory_checked(void *memory);

/* Zero-filled; release with free(). */
__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t item_bytes);
/* Release with free(). */
__attribute__((returns_nonnull)) char *memory_copy_text(const char *text);
__attribute__((returns_nonnull, format(printf, 1, 2))) char *memory_printf(const char *format, ...);

bool bytes_are_zero(const void *bytes, size_t count);

/* A block grows without copying once it is large, and its new bytes are zero. Pages that are never
 * written cost nothing. The caller keeps the size; `block` is NULL when `old_bytes` is 0. */
__attribute__((returns_nonnull)) void *block_grow(void *block, size_t old_bytes, size_t new_bytes);
void block_free(void *block, size_t bytes);

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    MAPPED_BLOCK_BYTES = 2 << 20
};

static void (*exhausted_handler)(void) = abort;

void memory_set_exhausted_handler(void (*handler)(void))
{
    exhausted_handler = handler;
}

static void *checked(void *memory)
{
    if (!memory || memory == MAP_FAILED) {
        exhausted_handler();
        __builtin_unreachable();
    }
    return memory;
}

void *memory_zeroed(size_t count, size_t item_bytes)
{
    return checked(calloc(count ? count : 1, item_bytes));
}

char *memory_copy_text(const char *text)
{
    return checked(strdup(text));
}

char *memory_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text);
}

void *block_grow(void *block, size_t old_bytes, size_t new_bytes)
{
    if (new_bytes < MAPPED_BLOCK_BYTES) {
        char *grown = checked(realloc(block, new_bytes));
        memset(grown + old_bytes, 0, new_bytes - old_bytes);
        return grown;
    }
    if (old_bytes >= MAPPED_BLOCK_BYTES)
        return checked(mremap(block, old_bytes, new_bytes, MREMAP_MAYMOVE));

    void *mapped = checked(mmap(NULL, new_bytes, PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    /* With small pages, faults take longer than filling the block does. */
    madvise(mapped, new_bytes, MADV_HUGEPAGE);
    if (block)
        memcpy(mapped, block, old_bytes);
    free(block);
    return mapped;
}

void block_free(void *block, size_t bytes)
{
    if (bytes < MAPPED_BLOCK_BYTES)
        free(block);
    else
        munmap(block, bytes);
}

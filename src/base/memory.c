#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static void (*exhausted_handler)(void) = abort;

void memory_set_exhausted_handler(void (*handler)(void))
{
    exhausted_handler = handler;
}

void *memory_checked(void *memory)
{
    if (!memory || memory == MAP_FAILED) {
        exhausted_handler();
        __builtin_unreachable();
    }
    return memory;
}

void *memory_zeroed(size_t count, size_t item_bytes)
{
    return memory_checked(calloc(count ? count : 1, item_bytes));
}

char *memory_copy_text(const char *text)
{
    return memory_checked(strdup(text));
}

char *memory_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return memory_checked(length < 0 ? NULL : text);
}

bool bytes_are_zero(const void *bytes, size_t count)
{
    const char *first = bytes;
    return !count || (!*first && memcmp(first, first + 1, count - 1) == 0);
}

#include "base/prefault.h"

#include "base/background.h"
#include "base/block_files.h"
#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Linux 5.14 has it, and older headers do not. An older kernel refuses it, which only costs time.
 */
#ifndef MADV_POPULATE_WRITE
#define MADV_POPULATE_WRITE 23
#endif

void prefault_if_dense(struct prefault *pages, void *start, size_t bytes)
{
    size_t page_bytes = (size_t)getpagesize();
    if (pages->count == PREFAULT_RANGES || bytes_are_zero((char *)start - page_bytes, page_bytes))
        return;
    pages->ranges[pages->count].start = start;
    pages->ranges[pages->count++].bytes = bytes;
}

/* In pieces, since no other thread can map memory during one. */
static void *populate(void *argument)
{
    struct prefault *pages = argument;
    for (size_t i = 0; i < pages->count; i++) {
        char *end = pages->ranges[i].start + pages->ranges[i].bytes;
        char *next =
            pages->ranges[i].start - (uintptr_t)pages->ranges[i].start % (size_t)getpagesize();
        for (size_t piece; next < end; next += piece) {
            piece = end - next < MAPPED_BLOCK_BYTES ? (size_t)(end - next) : MAPPED_BLOCK_BYTES;
            madvise(next, piece, MADV_POPULATE_WRITE);
        }
    }
    free(pages);
    return NULL;
}

void prefault_start(const struct prefault *pages)
{
    struct prefault *copy = memory_zeroed(1, sizeof *copy);
    *copy = *pages;
    if (!background_start(populate, copy))
        free(copy);
}

void prefault_block(void *start, size_t bytes)
{
    if (bytes >= 4 * MAPPED_BLOCK_BYTES)
        prefault_start(&(struct prefault){{{start, bytes}}, 1});
}

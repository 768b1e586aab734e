#include "base/prefault.h"

#include "base/block_files.h"
#include "base/memory.h"

#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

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
    sigset_t all;
    sigfillset(&all);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setsigmask_np(&attributes, &all);
    if (pthread_create(&(pthread_t){0}, &attributes, populate, copy) != 0)
        free(copy);
    pthread_attr_destroy(&attributes);
}

void prefault_block(void *start, size_t bytes)
{
    if (bytes >= 4 * MAPPED_BLOCK_BYTES)
        prefault_start(&(struct prefault){{{start, bytes}}, 1});
}

#include "base/block_files.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    SMALLEST_SPILL_ONE_IN = 64, /* of the budget */
    SAVED_PIECE_BYTES = 1 << 18,
    NO_FILE = -1,
};

struct large_block {
    void *start;
    size_t bytes;
    size_t charged_bytes; /* against the budget */
    int file;             /* that it is written to, or NO_FILE */
    bool is_anonymous;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct large_block *blocks;
static size_t block_count;
static size_t charged_bytes, budget;
static int (*open_spill_file)(size_t bytes);

void blocks_spill_beyond(size_t budget_bytes, int (*open_file)(size_t bytes))
{
    budget = budget_bytes;
    open_spill_file = open_file;
}

/* The block must be a large one. */
static struct large_block *find_block(const void *start)
{
    struct large_block *block = blocks;
    while (block->start != start)
        block++;
    return block;
}

static void *map_block(int file, size_t bytes, int flags)
{
    void *start =
        memory_checked(mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags | MAP_NORESERVE, file, 0));
    /* With small pages, faults take longer than filling the block does. */
    madvise(start, bytes, MADV_HUGEPAGE);
    blocks = memory_checked(reallocarray(blocks, block_count + 1, sizeof *blocks));
    blocks[block_count++] = (struct large_block){.start = start,
                                                 .bytes = bytes,
                                                 .file = flags == MAP_SHARED ? file : NO_FILE,
                                                 .is_anonymous = flags & MAP_ANONYMOUS};
    return start;
}

static void charge(struct large_block *block, size_t bytes)
{
    charged_bytes += bytes - block->charged_bytes;
    block->charged_bytes = bytes;
}

static void unmap_block(void *start)
{
    struct large_block *block = find_block(start);
    munmap(start, block->bytes);
    charge(block, 0);
    if (block->file != NO_FILE)
        close(block->file);
    *block = blocks[--block_count];
}

/* Leaves holes for zeros, which are most of some columns. */
static bool write_sparsely(int file, const char *bytes, size_t count, size_t file_bytes)
{
    for (size_t done = 0; done < count;) {
        size_t piece = count - done < SAVED_PIECE_BYTES ? count - done : SAVED_PIECE_BYTES;
        ssize_t written = bytes_are_zero(bytes + done, piece)
                              ? (ssize_t)piece
                              : pwrite(file, bytes + done, piece, (off_t)done);
        if (written <= 0)
            return false;
        done += (size_t)written;
    }
    return ftruncate(file, (off_t)file_bytes) == 0;
}

static bool any_in_files(void)
{
    for (size_t i = 0; i < block_count; i++)
        if (blocks[i].file != NO_FILE)
            return true;
    return false;
}

/* Returns NULL if the block is to stay in memory. */
static void *spill(const void *start, size_t old_bytes, size_t new_bytes)
{
    /* A model that has outgrown the budget needs more of the heap as well. */
    size_t allowed_bytes = any_in_files() ? budget / 2 : budget;
    if (!open_spill_file || charged_bytes + new_bytes <= allowed_bytes + old_bytes ||
        new_bytes < budget / SMALLEST_SPILL_ONE_IN)
        return NULL;
    int file = open_spill_file(new_bytes);
    if (file < 0)
        return NULL;
    if (write_sparsely(file, start, old_bytes, new_bytes))
        return map_block(file, new_bytes, MAP_SHARED);
    close(file);
    return NULL;
}

static void *extend(struct large_block *block, size_t bytes, size_t charged)
{
    block->start = memory_checked(mremap(block->start, block->bytes, bytes, MREMAP_MAYMOVE));
    block->bytes = bytes;
    charge(block, charged);
    return block->start;
}

/* Zeros that were written take memory like any other bytes, and only the kernel can tell. */
static bool was_never_written(const char *start, size_t bytes)
{
    static const uint64_t OWN_OR_SWAPPED = UINT64_C(1) << 56 | UINT64_C(1) << 62;
    uint64_t page = OWN_OR_SWAPPED;
    uintptr_t number = (uintptr_t)(start + bytes - 1) / (size_t)getpagesize();
    int pages = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
    if (pages < 0)
        return false;
    bool is_known = pread(pages, &page, sizeof page, (off_t)(number * sizeof page)) > 0;
    close(pages);
    return is_known && !(page & OWN_OR_SWAPPED) && bytes_are_zero(start, bytes);
}

static void *grow_large(void *start, size_t old_bytes, size_t new_bytes)
{
    bool was_large = old_bytes >= MAPPED_BLOCK_BYTES;
    struct large_block old = was_large ? *find_block(start) : (struct large_block){.file = NO_FILE};
    if (old.file != NO_FILE && ftruncate(old.file, (off_t)new_bytes) == 0)
        return extend(find_block(start), new_bytes, 0);
    /* A column that is never written takes no memory, but in a file, reading it would. */
    if (old.is_anonymous && was_never_written(start, old_bytes))
        return extend(find_block(start), new_bytes, 0);

    void *grown = spill(start, old_bytes, new_bytes);
    if (!grown && old.is_anonymous)
        return extend(find_block(start), new_bytes, new_bytes);
    if (!grown) {
        grown = map_block(NO_FILE, new_bytes, MAP_PRIVATE | MAP_ANONYMOUS);
        charge(find_block(grown), new_bytes);
        if (!bytes_are_zero(start, old_bytes))
            memcpy(grown, start, old_bytes);
    }
    if (was_large)
        unmap_block(start);
    else
        free(start);
    return grown;
}

void *block_grow(void *block, size_t old_bytes, size_t new_bytes)
{
    if (new_bytes < MAPPED_BLOCK_BYTES) {
        char *grown = memory_checked(realloc(block, new_bytes));
        memset(grown + old_bytes, 0, new_bytes - old_bytes);
        return grown;
    }
    pthread_mutex_lock(&lock);
    void *grown = grow_large(block, old_bytes, new_bytes);
    pthread_mutex_unlock(&lock);
    return grown;
}

void block_free(void *block, size_t bytes)
{
    if (bytes < MAPPED_BLOCK_BYTES) {
        free(block);
        return;
    }
    pthread_mutex_lock(&lock);
    unmap_block(block);
    pthread_mutex_unlock(&lock);
}

bool blocks_have_spilled(void)
{
    pthread_mutex_lock(&lock);
    bool any = any_in_files();
    pthread_mutex_unlock(&lock);
    return any;
}

/* From here on, a write to the block must not reach the file. */
static bool name_file(struct large_block *block, int directory, const char *name)
{
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", block->file);
    if (linkat(AT_FDCWD, path, directory, name, AT_SYMLINK_FOLLOW) != 0)
        return false;
    memory_checked(mmap(block->start, block->bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_FIXED | MAP_NORESERVE, block->file, 0));
    close(block->file);
    block->file = NO_FILE;
    return true;
}

bool block_save(const void *block, size_t bytes, int directory, const char *name)
{
    bool is_blank = bytes_are_zero(block, bytes);
    pthread_mutex_lock(&lock);
    struct large_block *found = find_block(block);
    bool is_named = !is_blank && found->file != NO_FILE && name_file(found, directory, name);
    pthread_mutex_unlock(&lock);
    if (is_named)
        return true;
    int file = openat(directory, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return false;
    bool ok = write_sparsely(file, block, bytes, bytes);
    return close(file) == 0 && ok;
}

void *block_map(int file, size_t bytes)
{
    bool is_blank = lseek(file, 0, SEEK_DATA) < 0 && errno == ENXIO;
    pthread_mutex_lock(&lock);
    void *block = is_blank ? map_block(NO_FILE, bytes, MAP_PRIVATE | MAP_ANONYMOUS)
                           : map_block(file, bytes, MAP_PRIVATE);
    pthread_mutex_unlock(&lock);
    return block;
}

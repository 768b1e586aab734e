#include "base/block_files.h"
#include "base/memory.h"

#include <fcntl.h>
#include <pthread.h>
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

struct file_block {
    void *start;
    size_t bytes;
    int file; /* NO_FILE for a private copy */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct file_block *file_blocks;
static size_t file_block_count;
static size_t bytes_in_memory, budget;
static int (*open_spill_file)(size_t bytes);

void blocks_spill_beyond(size_t budget_bytes, int (*open_file)(size_t bytes))
{
    budget = budget_bytes;
    open_spill_file = open_file;
}

static struct file_block *find_file_block(const void *start)
{
    for (size_t i = 0; i < file_block_count; i++)
        if (file_blocks[i].start == start)
            return &file_blocks[i];
    return NULL;
}

static void *map_file_block(int file, size_t bytes, int sharing)
{
    void *start =
        memory_checked(mmap(NULL, bytes, PROT_READ | PROT_WRITE, sharing | MAP_NORESERVE, file, 0));
    madvise(start, bytes, MADV_HUGEPAGE);
    file_blocks =
        memory_checked(reallocarray(file_blocks, file_block_count + 1, sizeof *file_blocks));
    file_blocks[file_block_count++] =
        (struct file_block){start, bytes, sharing == MAP_SHARED ? file : NO_FILE};
    return start;
}

static void unmap_block(void *block, size_t bytes)
{
    struct file_block *found = find_file_block(block);
    munmap(block, bytes);
    if (!found) {
        bytes_in_memory -= bytes;
        return;
    }
    if (found->file != NO_FILE)
        close(found->file);
    *found = file_blocks[--file_block_count];
}

/* Leaves holes for zeros, which are most of some columns. */
static bool write_sparsely(int file, const char *bytes, size_t count, size_t file_bytes)
{
    for (size_t done = 0; done < count;) {
        size_t piece = count - done < SAVED_PIECE_BYTES ? count - done : SAVED_PIECE_BYTES;
        bool is_zero = !bytes[done] && memcmp(bytes + done, bytes + done + 1, piece - 1) == 0;
        ssize_t written = is_zero ? (ssize_t)piece : pwrite(file, bytes + done, piece, (off_t)done);
        if (written <= 0)
            return false;
        done += (size_t)written;
    }
    return ftruncate(file, (off_t)file_bytes) == 0;
}

/* Returns NULL if the block is to stay in memory. */
static void *spill(const void *block, size_t old_bytes, size_t new_bytes)
{
    if (!open_spill_file || bytes_in_memory + new_bytes <= budget + old_bytes ||
        new_bytes < budget / SMALLEST_SPILL_ONE_IN)
        return NULL;
    int file = open_spill_file(new_bytes);
    if (file < 0)
        return NULL;
    if (write_sparsely(file, block, old_bytes, new_bytes))
        return map_file_block(file, new_bytes, MAP_SHARED);
    close(file);
    return NULL;
}

static void *copy_into_memory(const void *block, size_t old_bytes, size_t new_bytes)
{
    void *mapped = memory_checked(mmap(NULL, new_bytes, PROT_READ | PROT_WRITE,
                                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    /* With small pages, faults take longer than filling the block does. */
    madvise(mapped, new_bytes, MADV_HUGEPAGE);
    bytes_in_memory += new_bytes;
    return block ? memcpy(mapped, block, old_bytes) : mapped;
}

static void *grow_large(void *block, size_t old_bytes, size_t new_bytes)
{
    struct file_block *found = find_file_block(block);
    if (found && found->file != NO_FILE && ftruncate(found->file, (off_t)new_bytes) == 0) {
        found->bytes = new_bytes;
        return found->start = memory_checked(mremap(block, old_bytes, new_bytes, MREMAP_MAYMOVE));
    }
    bool can_extend = !found && old_bytes >= MAPPED_BLOCK_BYTES;
    void *grown = spill(block, old_bytes, new_bytes);
    if (!grown && can_extend) {
        bytes_in_memory += new_bytes - old_bytes;
        return memory_checked(mremap(block, old_bytes, new_bytes, MREMAP_MAYMOVE));
    }
    grown = grown ? grown : copy_into_memory(block, old_bytes, new_bytes);
    if (old_bytes >= MAPPED_BLOCK_BYTES)
        unmap_block(block, old_bytes);
    else
        free(block);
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
    unmap_block(block, bytes);
    pthread_mutex_unlock(&lock);
}

bool blocks_have_spilled(void)
{
    bool any = false;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < file_block_count; i++)
        any |= file_blocks[i].file != NO_FILE;
    pthread_mutex_unlock(&lock);
    return any;
}

/* From here on, a write to the block must not reach the file. */
static bool name_file(struct file_block *block, int directory, const char *name)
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
    pthread_mutex_lock(&lock);
    struct file_block *found = find_file_block(block);
    bool is_named = found && found->file != NO_FILE && name_file(found, directory, name);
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
    pthread_mutex_lock(&lock);
    void *block = map_file_block(file, bytes, MAP_PRIVATE);
    pthread_mutex_unlock(&lock);
    return block;
}

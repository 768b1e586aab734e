#include "base/archive.h"

#include "base/block_files.h"
#include "base/hash.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each large block is a file that is named by its number. All else is in this one: the header, each
 * large block's size, and the other bytes. */
#define LIST_FILE_NAME "list"

struct list_header {
    uint64_t label, block_count, byte_count, checksum;
};

struct archive {
    enum {
        WRITING,
        READING,
        MEASURING
    } mode;
    int directory; /* negative for a parcel, which holds the large blocks too */
    bool failed;
    VECTOR(uint64_t) block_sizes;
    parcel bytes;
    VECTOR(int) files;
    size_t next_byte, next_file;
    uint64_t measured_bytes;
};

struct block_name {
    char text[24];
};

static struct block_name block_name(size_t number)
{
    struct block_name name;
    snprintf(name.text, sizeof name.text, "%zu", number);
    return name;
}

bool archive_is_reading(const struct archive *archive)
{
    return archive && archive->mode == READING;
}

void archive_bytes(struct archive *archive, void *bytes, size_t count)
{
    if (!archive || !count)
        return;
    if (archive->mode == WRITING) {
        vector_cover(&archive->bytes, archive->next_byte + count - 1);
        memcpy(archive->bytes.items + archive->next_byte, bytes, count);
    } else if (archive->mode == READING) {
        memcpy(bytes, archive->bytes.items + archive->next_byte, count);
    }
    archive->next_byte += count;
}

void archive_count(struct archive *archive, size_t *count, size_t *capacity)
{
    archive_value(archive, count);
    if (archive_is_reading(archive))
        *capacity = *count;
}

static void *read_block(struct archive *archive, size_t bytes)
{
    if (bytes >= MAPPED_BLOCK_BYTES && archive->directory >= 0)
        return block_map(archive->files.items[archive->next_file++], bytes);
    void *block = bytes ? block_grow(NULL, 0, bytes) : NULL;
    archive_bytes(archive, block, bytes);
    return block;
}

void archive_block(struct archive *archive, void *block, size_t used_bytes, size_t capacity_bytes)
{
    void *start;
    memcpy(&start, block, sizeof start);
    if (!archive) {
        block_free(start, capacity_bytes);
        memset(block, 0, sizeof start);
    } else if (archive->mode == READING) {
        start = read_block(archive, used_bytes);
        memcpy(block, &start, sizeof start);
    } else if (used_bytes < MAPPED_BLOCK_BYTES ||
               (archive->mode == WRITING && archive->directory < 0)) {
        archive_bytes(archive, start, used_bytes);
    } else if (archive->mode == MEASURING) {
        archive->measured_bytes += bytes_are_zero(start, used_bytes) ? 0 : used_bytes;
    } else if (!archive->failed) {
        archive->failed = !block_save(start, used_bytes, archive->directory,
                                      block_name(archive->block_sizes.count).text);
        vector_push(&archive->block_sizes, used_bytes);
    }
}

void archive_items(struct archive *archive, void *items, size_t *count, size_t *capacity,
                   size_t item_bytes)
{
    archive_count(archive, count, capacity);
    archive_block(archive, items, *count * item_bytes, *capacity * item_bytes);
    if (!archive)
        *count = *capacity = 0;
}

static struct list_header header_of(const struct archive *archive, uint64_t label)
{
    uint64_t checksum = hash_bytes(0, archive->bytes.items, archive->bytes.count);
    return (struct list_header){label, archive->block_sizes.count, archive->bytes.count,
                                hash_bytes(checksum, archive->block_sizes.items,
                                           archive->block_sizes.count * sizeof(uint64_t))};
}

static void release(struct archive *archive)
{
    VECTOR_EACH(file, &archive->files)
        close(*file);
    vector_free(&archive->files);
    vector_free(&archive->block_sizes);
    vector_free(&archive->bytes);
}

static struct archive start(int mode, int directory)
{
    struct archive archive = {.mode = mode, .directory = directory};
    vector_reserve(&archive.block_sizes, 1);
    vector_reserve(&archive.bytes, 1);
    return archive;
}

static bool write_list(const struct archive *archive, uint64_t label)
{
    FILE *file = fdopen(
        openat(archive->directory, LIST_FILE_NAME, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600),
        "w");
    if (!file)
        return false;
    struct list_header header = header_of(archive, label);
    fwrite(&header, sizeof header, 1, file);
    fwrite(archive->block_sizes.items, sizeof(uint64_t), header.block_count, file);
    fwrite(archive->bytes.items, 1, header.byte_count, file);
    bool failed = ferror(file);
    return fclose(file) == 0 && !failed;
}

bool archive_write(int directory, uint64_t label, archive_function *list_parts, void *structure)
{
    struct archive archive = start(WRITING, directory);
    list_parts(&archive, structure);
    bool ok = !archive.failed && write_list(&archive, label);
    release(&archive);
    return ok;
}

static uint64_t size_of(int file)
{
    struct stat status;
    return fstat(file, &status) == 0 ? (uint64_t)status.st_size : 0;
}

static bool read_list(struct archive *archive, FILE *file, uint64_t label)
{
    struct list_header header;
    uint64_t size = size_of(fileno(file));
    if (fread(&header, sizeof header, 1, file) != 1 || header.label != label ||
        header.block_count > size || header.byte_count > size)
        return false;
    vector_reserve(&archive->block_sizes, header.block_count);
    vector_reserve(&archive->bytes, header.byte_count);
    archive->block_sizes.count =
        fread(archive->block_sizes.items, sizeof(uint64_t), header.block_count, file);
    archive->bytes.count = fread(archive->bytes.items, 1, header.byte_count, file);
    struct list_header found = header_of(archive, label);
    return memcmp(&found, &header, sizeof header) == 0;
}

static bool open_blocks(struct archive *archive)
{
    for (size_t number = 0; number < archive->block_sizes.count; number++) {
        int file = openat(archive->directory, block_name(number).text, O_RDONLY | O_CLOEXEC);
        if (file < 0)
            return false;
        vector_push(&archive->files, file);
        if (size_of(file) < archive->block_sizes.items[number])
            return false;
    }
    return true;
}

bool archive_read(int directory, uint64_t label, archive_function *list_parts, void *structure)
{
    FILE *file = fdopen(openat(directory, LIST_FILE_NAME, O_RDONLY | O_CLOEXEC), "r");
    if (!file)
        return false;
    struct archive archive = start(READING, directory);
    bool ok = read_list(&archive, file, label) && open_blocks(&archive);
    fclose(file);
    if (ok)
        list_parts(&archive, structure);
    release(&archive);
    return ok;
}

uint64_t archive_measure(archive_function *list_parts, void *structure)
{
    struct archive archive = {.mode = MEASURING};
    list_parts(&archive, structure);
    return archive.measured_bytes + archive.next_byte;
}

parcel archive_pack(archive_function *list_parts, void *structure)
{
    struct archive archive = {.mode = WRITING, .directory = -1};
    list_parts(&archive, structure);
    return archive.bytes;
}

void archive_unpack(archive_function *list_parts, void *structure, const char *packed)
{
    list_parts(&(struct archive){.mode = READING, .directory = -1, .bytes.items = (char *)packed},
               structure);
}

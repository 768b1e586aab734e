#include "load/recording/growing_file.h"

#include "base/numbers.h"
#include "format/event.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TRIES = 1000
};

/* NULL unless the file holds all those bytes. */
static const void *map_part(const char *path, uint64_t offset, size_t bytes)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    struct stat status;
    void *memory = fstat(descriptor, &status) == 0 && (uint64_t)status.st_size >= offset + bytes
                       ? mmap(NULL, bytes, PROT_READ, MAP_SHARED, descriptor, (off_t)offset)
                       : MAP_FAILED;
    close(descriptor);
    if (memory == MAP_FAILED)
        return NULL;
    madvise(memory, bytes, MADV_RANDOM);
    return memory;
}

bool growing_file_open(struct growing_file *file, const char *path)
{
    *file = (struct growing_file){.header = map_part(path, 0, PROCESS_HEADER_BYTES),
                                  .released_bytes = (uint64_t)getpagesize()};
    if (file->header && file->header->allocated_bytes == PROCESS_HEADER_BYTES)
        growing_file_close(file);
    return file->header;
}

void growing_file_close(struct growing_file *file)
{
    VECTOR_EACH(buffer, &file->buffers) {
        munmap((void *)(*buffer)->mapped, CHUNK_MAX_BYTES);
        vector_free(&(*buffer)->copy.events);
        free(*buffer);
    }
    vector_free(&file->buffers);
    if (file->header)
        munmap((void *)file->header, PROCESS_HEADER_BYTES);
    file->header = NULL;
}

static uint64_t chunk_name(const volatile struct chunk_header *header)
{
    atomic_thread_fence(memory_order_acquire);
    uint64_t name = (uint64_t)header->stream << 32 | header->sequence;
    atomic_thread_fence(memory_order_acquire);
    return name;
}

/* A buffer is emptied before it takes a new name, so a copy is good if the name stays the same. */
static bool copy_buffer(struct watched_buffer *buffer)
{
    const struct chunk_header *mapped = buffer->mapped;
    const volatile uint8_t *events = (const uint8_t *)(mapped + 1);
    struct buffer_copy *copy = &buffer->copy;
    uint64_t name = chunk_name(mapped);
    /* A process's first buffer starts by holding the events that time the recorder. */
    bool has_started = name != 0 || events[0] == EVENT_THREAD || events[0] == EVENT_SITUATION;
    atomic_thread_fence(memory_order_acquire);
    uint32_t length = has_started ? mapped->length : 0;
    if (length > CHUNK_MAX_BYTES - sizeof *mapped)
        return false;

    size_t known = chunk_name(&copy->header) == name ? copy->events.count : 0;
    vector_reserve(&copy->events, length);
    if (length > known)
        memcpy(copy->events.items + known, (const uint8_t *)events + known, length - known);
    memcpy(&copy->header, mapped, sizeof *mapped);
    copy->header.length = length;
    bool is_good = chunk_name(mapped) == name;
    copy->events.count = is_good ? length : 0;
    return is_good;
}

static bool copy_buffers(struct growing_file *file)
{
    VECTOR_EACH(buffer, &file->buffers)
        for (int tries = TRIES; !copy_buffer(*buffer);)
            if (!--tries)
                return false;
    return true;
}

static bool settle(struct growing_file *file, bool has_stopped)
{
    const struct process_header *header = file->header;
    for (int tries = 0; tries < TRIES; tries++) {
        uint64_t allocated_bytes = header->allocated_bytes;
        if (!header->unfinished_appends || has_stopped) {
            file->settled_bytes = allocated_bytes;
            return true;
        }
    }
    return false;
}

static bool watch_new_buffers(struct growing_file *file, const struct process_index *index,
                              struct error *error)
{
    while (file->buffers.count < index->buffers.count) {
        uint64_t offset = index->buffers.items[file->buffers.count];
        const struct chunk_header *mapped = map_part(index->path, offset, CHUNK_MAX_BYTES);
        if (!mapped)
            return error_from_errno(error, "%s: cannot map a thread's buffer", index->path);
        struct watched_buffer *buffer = memory_zeroed(1, sizeof *buffer);
        *buffer = (struct watched_buffer){mapped, {.offset = offset}};
        vector_push(&file->buffers, buffer);
    }
    return true;
}

/* The buffers are copied first, so that the index covers the sites and chunks that they follow. */
bool growing_file_update(struct growing_file *file, struct process_index *index,
                         uint64_t most_bytes, bool has_stopped, bool *is_current,
                         struct error *error)
{
    bool has_copies = copy_buffers(file);
    bool is_settled = settle(file, has_stopped);
    bool is_behind = file->settled_bytes > index->scanned_bytes &&
                     file->settled_bytes - index->scanned_bytes > most_bytes;
    if (!process_index_extend(
            index, is_behind ? index->scanned_bytes + most_bytes : file->settled_bytes, error))
        return false;
    *is_current =
        has_copies && is_settled && !is_behind && file->buffers.count == index->buffers.count;
    if (!watch_new_buffers(file, index, error))
        return false;

    memcpy(&index->header, file->header, offsetof(struct process_header, host));
    /* The file may have grown since its size was taken, and nobody cuts it while it is in use. */
    index->file_bytes = index->header.written_bytes;
    index->lost_events = index->header.lost_events;
    VECTOR_EACH(buffer, &file->buffers) {
        (*buffer)->copy.is_usable = *is_current;
        index->lost_events += (*buffer)->mapped->lost_events;
    }
    return true;
}

void growing_file_report_progress(struct growing_file *file, const struct process_index *index)
{
    if (index->scanned_bytes == file->reported_bytes)
        return;
    int descriptor = open(index->path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (pwrite(descriptor, &index->scanned_bytes, sizeof index->scanned_bytes,
               offsetof(struct process_header, read_bytes)) > 0)
        file->reported_bytes = index->scanned_bytes;
    close(descriptor);
}

static void punch(int descriptor, uint64_t begin, uint64_t end)
{
    /* Where the file system cannot, the room comes back when the file is removed. */
    if (begin < end)
        fallocate(descriptor, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, (off_t)begin,
                  (off_t)(end - begin));
}

void growing_file_release(struct growing_file *file, const char *path, uint64_t end)
{
    end &= ~((uint64_t)getpagesize() - 1);
    int descriptor = end > file->released_bytes ? open(path, O_WRONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return;
    VECTOR_EACH(buffer, &file->buffers) {
        uint64_t offset = (*buffer)->copy.offset;
        if (offset >= file->released_bytes && offset < end) {
            punch(descriptor, file->released_bytes, offset);
            file->released_bytes = offset + CHUNK_MAX_BYTES;
        }
    }
    punch(descriptor, file->released_bytes, end);
    if (end > file->released_bytes)
        file->released_bytes = end;
    close(descriptor);
}

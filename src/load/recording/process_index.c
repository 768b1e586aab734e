#include "load/recording/process_index.h"

#include "base/numbers.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_exactly(int descriptor, void *bytes, size_t length, uint64_t offset)
{
    return pread(descriptor, bytes, length, (off_t)offset) == (ssize_t)length;
}

static bool read_header(struct process_index *index, int descriptor, struct error *error)
{
    struct process_header *header = &index->header;
    bool whole = read_exactly(descriptor, header, sizeof *header, 0);
    /* After the header, so that a file which is still growing never looks cut. */
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return error_from_errno(error, "%s", index->path);
    index->file_bytes = (uint64_t)status.st_size;
    if (index->file_bytes >= sizeof header->signature &&
        !signature_check(&header->signature, index->path, error))
        return false;
    if (!whole)
        return error_set(error, "%s: cut short at byte %" PRIu64 ", inside its header", index->path,
                         index->file_bytes);
    header->host[sizeof header->host - 1] = header->program[sizeof header->program - 1] = '\0';
    return true;
}

/* A record that a kill left half written is followed by zeros, and nothing refers to it yet. */
static void read_records(struct process_index *index, int descriptor,
                         const struct chunk_entry *chunk)
{
    byte_vector *bytes = &index->record_bytes;
    size_t length = chunk->header.length;
    vector_reserve(bytes, bytes->count + length + RECORD_PADDING_BYTES);
    uint8_t *start = bytes->items + bytes->count;
    struct record record;
    if (read_exactly(descriptor, start, length, chunk->offset + sizeof chunk->header) &&
        record_decode(start, start + length, &record) == start + length)
        bytes->count += length;
}

static bool scan_chunks(struct process_index *index, int descriptor, uint64_t end,
                        struct error *error)
{
    struct chunk_entry chunk = {.offset = index->scanned_bytes};
    struct chunk_header *header = &chunk.header;
    while (chunk.offset < end && read_exactly(descriptor, header, sizeof *header, chunk.offset)) {
        uint64_t bytes = sizeof *header + header->length;
        bool known = header->kind == CHUNK_EVENTS || header->kind == CHUNK_BUFFER ||
                     header->kind == CHUNK_RECORDS;
        /* Zeros are padding, or room that a thread had taken when the process was killed. */
        if (header->kind ? !known || bytes > CHUNK_MAX_BYTES : header->length != 0)
            return error_set(error, "%s: damaged at byte %" PRIu64 ": no chunk starts there",
                             index->path, chunk.offset);
        if (header->kind == CHUNK_RECORDS)
            read_records(index, descriptor, &chunk);
        else if (header->length && chunk.offset + bytes <= index->file_bytes)
            vector_push(&index->chunks, chunk);
        if (header->kind == CHUNK_BUFFER) {
            index->lost_events += header->lost_events;
            vector_push(&index->buffers, chunk.offset);
            bytes = CHUNK_MAX_BYTES;
        }
        chunk.offset += round_up(bytes, CHUNK_ALIGNMENT);
    }
    index->scanned_bytes = chunk.offset;
    records_decode(&index->record_bytes, &index->records);
    return true;
}

static int compare_chunks(const void *left, const void *right)
{
    const struct chunk_header *a = &((const struct chunk_entry *)left)->header;
    const struct chunk_header *b = &((const struct chunk_entry *)right)->header;
    if (a->stream != b->stream)
        return COMPARE(a->stream, b->stream);
    if (a->sequence != b->sequence)
        return COMPARE(a->sequence, b->sequence);
    if (a->length != b->length)
        return COMPARE(b->length, a->length);
    return COMPARE(b->kind == CHUNK_BUFFER, a->kind == CHUNK_BUFFER);
}

/* A kill in mid-flush leaves a chunk twice. The buffer's copy is the one that is surely whole. */
void process_index_order(struct process_index *index, bool is_from_ring)
{
    vector_sort(&index->chunks, compare_chunks);
    size_t kept = 0;
    size_t stream_start = 0;
    VECTOR_EACH(chunk, &index->chunks) {
        const struct chunk_header *last = kept ? &index->chunks.items[kept - 1].header : NULL;
        bool is_new = !last || last->stream != chunk->header.stream;
        uint32_t expected = is_new ? 0 : last->sequence + 1;
        stream_start = is_new ? kept : stream_start;
        bool restarts = is_from_ring && chunk->header.sequence > expected;
        index->has_gaps |= !is_from_ring && chunk->header.sequence > expected;
        kept = restarts ? stream_start : kept;
        if (restarts || chunk->header.sequence == expected)
            index->chunks.items[kept++] = *chunk;
    }
    index->chunks.count = kept;
}

bool process_index_open(struct process_index *index, char *path, struct error *error)
{
    *index = (struct process_index){.path = path, .scanned_bytes = PROCESS_HEADER_BYTES};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return error_from_errno(error, "%s", path);
    bool ok = read_header(index, descriptor, error);
    close(descriptor);
    return ok;
}

bool process_index_scan(struct process_index *index, struct error *error)
{
    bool ok = process_index_extend(index, UINT64_MAX, error);
    index->lost_events += index->header.lost_events;
    return ok;
}

void process_index_free(struct process_index *index)
{
    free(index->path);
    vector_free(&index->chunks);
    vector_free(&index->buffers);
    vector_free(&index->record_bytes);
    vector_free(&index->records);
}

bool chunk_read(const struct process_index *index, const struct chunk_entry *chunk,
                uint32_t skipped, uint8_t *events, struct error *error)
{
    size_t length = chunk->header.length - skipped;
    if (chunk->events) {
        memcpy(events, chunk->events + skipped, length);
        return true;
    }
    uint64_t offset = chunk->offset + sizeof chunk->header + skipped;
    int descriptor = open(index->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return error_from_errno(error, "%s", index->path);
    bool ok = read_exactly(descriptor, events, length, offset);
    close(descriptor);
    return ok ||
           error_set(error, "%s: cannot read the events at byte %" PRIu64, index->path, offset);
}

bool process_index_extend(struct process_index *index, uint64_t end, struct error *error)
{
    index->record_bytes.count = index->records.count = 0;
    if (index->scanned_bytes >= end)
        return true;
    int descriptor = open(index->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return error_from_errno(error, "%s", index->path);
    bool ok = read_header(index, descriptor, error) && scan_chunks(index, descriptor, end, error);
    close(descriptor);
    return ok;
}

uint64_t process_time_ns(const struct process_header *header, uint64_t ticks)
{
    struct clock_pair first = header->first_clock;
    struct clock_pair later = header->later_clocks[header->later_clock_index % 2];
    unsigned __int128 passed = ticks - first.ticks;
    if (header->clock_kind == CLOCK_KIND_PROCESSOR && later.ticks > first.ticks)
        passed = passed * (later.monotonic_ns - first.monotonic_ns) / (later.ticks - first.ticks);
    return first.monotonic_ns + (uint64_t)passed;
}

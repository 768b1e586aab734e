#include "load/recording/ring.h"

#include "base/map.h"
#include "base/numbers.h"
#include "load/recording/control_page.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static struct host_ring *ring_of(const struct rings *rings, const char *host)
{
    VECTOR_EACH(ring, &rings->hosts)
        if (strcmp(ring->host, host) == 0)
            return ring;
    return NULL;
}

bool rings_open(struct rings *rings, const struct recording *recording, struct error *error)
{
    VECTOR_EACH(process, &recording->processes) {
        const char *host = process->header.host;
        if (ring_of(rings, host))
            continue;
        vector_push(&rings->hosts,
                    (struct host_ring){
                        host, control_page_path(recording->path, host),
                        .path = memory_printf("%s/%s" RING_FILE_SUFFIX, recording->path, host)});
        struct host_ring *ring = &vector_last(&rings->hosts);
        if (!control_page_read(ring->control_path, &ring->control, error))
            return false;
        struct stat status;
        if (ring->control.settings.keep_bytes && stat(ring->path, &status) == 0) {
            vector_reserve(&ring->bytes, (size_t)status.st_size + 1);
            memset(ring->bytes.items, 0, (size_t)status.st_size);
        }
    }
    return true;
}

/* The oldest first, to keep ahead of the writers. */
static bool copy_ring(struct host_ring *ring, struct error *error)
{
    int descriptor = open(ring->path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0)
        return true;
    bool ok = fstat(descriptor, &status) == 0;
    size_t size = ring->bytes.count = ok ? (size_t)status.st_size : 0;
    vector_reserve(&ring->bytes, size + 1);
    size_t head = ring->control.ring_position % ring->control.settings.keep_bytes;
    for (size_t done = 0, at = head < size ? head : 0; ok && done < size;) {
        ssize_t length =
            pread(descriptor, ring->bytes.items + at, size - (at > done ? at : done), (off_t)at);
        ok = length > 0;
        done += (size_t)length;
        at = (at + (size_t)length) % size;
    }
    close(descriptor);
    return ok || error_from_errno(error, "%s", ring->path);
}

bool rings_copy(struct rings *rings, struct error *error)
{
    VECTOR_EACH(ring, &rings->hosts)
        if (!control_page_read(ring->control_path, &ring->control, error) ||
            (ring->control.settings.keep_bytes && !copy_ring(ring, error)))
            return false;
    return true;
}

static uint64_t process_key(const char *host, uint32_t pid, uint64_t start_time, uint32_t execs)
{
    return hash_combine(hash_combine(hash_text(execs, host), pid), start_time);
}

/* Not one from an earlier lap, nor one that was written after the buffers were copied. */
static const struct ring_entry *entry_at(const struct host_ring *ring, size_t offset)
{
    const struct ring_entry *entry = (const struct ring_entry *)(ring->bytes.items + offset);
    uint64_t size = ring->control.settings.keep_bytes;
    uint64_t head = ring->control.ring_position;
    return entry->chunk.kind == CHUNK_EVENTS && entry->position % size == offset &&
                   entry->position < head && head - entry->position <= size &&
                   entry->chunk.length <= CHUNK_MAX_BYTES - sizeof entry->chunk &&
                   entry->chunk.length <= ring->bytes.count - offset - sizeof *entry &&
                   entry->checksum == ring_checksum(entry, entry + 1)
               ? entry
               : NULL;
}

/* Returns when the oldest entry was written, if any was written over; and else 0. */
static uint64_t hand_over_ring(struct host_ring *ring, struct recording *recording,
                               const struct map *processes)
{
    uint64_t oldest_ns = NEVER_NS;
    bool has_first = !ring->control.ring_position;
    for (size_t offset = 0; offset + sizeof(struct ring_entry) <= ring->bytes.count;) {
        const struct ring_entry *entry = entry_at(ring, offset);
        if (!entry) {
            offset += CHUNK_ALIGNMENT;
            continue;
        }
        uint32_t number = map_get(
            processes, process_key(ring->host, entry->pid, entry->start_time, entry->exec_count));
        if (number && entry->chunk.length)
            vector_push(&recording->processes.items[number - 1].chunks,
                        (struct chunk_entry){entry->chunk, offset, (const uint8_t *)(entry + 1)});
        has_first |= !entry->position;
        oldest_ns = entry->monotonic_ns < oldest_ns ? entry->monotonic_ns : oldest_ns;
        offset += round_up(sizeof *entry + entry->chunk.length, CHUNK_ALIGNMENT);
    }
    vector_push(&recording->copies, ring->bytes);
    ring->bytes = (byte_vector){0};
    bool has_wrapped = ring->control.ring_position > ring->control.settings.keep_bytes;
    return has_wrapped || (!has_first && oldest_ns != NEVER_NS) ? oldest_ns : 0;
}

static uint64_t latest_stream_start_ns(const struct process_index *index)
{
    uint64_t latest_ns = 0;
    for (size_t i = 0; i < index->chunks.count; i++) {
        const struct chunk_header *chunk = &index->chunks.items[i].header;
        uint64_t begin_ns = process_time_ns(&index->header, chunk->base_ticks);
        if (chunk->sequence && (!i || index->chunks.items[i - 1].header.stream != chunk->stream))
            latest_ns = begin_ns > latest_ns ? begin_ns : latest_ns;
    }
    return latest_ns;
}

void rings_hand_over(struct rings *rings, struct recording *recording)
{
    struct map processes = {0};
    for (size_t i = 0; i < recording->processes.count; i++) {
        const struct process_header *header = &recording->processes.items[i].header;
        map_put(&processes,
                process_key(header->host, header->pid, header->start_time, header->exec_count),
                (uint32_t)i + 1);
    }
    VECTOR_EACH(ring, &rings->hosts)
        if (ring->control.settings.keep_bytes) {
            uint64_t oldest_ns = hand_over_ring(ring, recording, &processes);
            if (oldest_ns > ring->control.kept_from_ns)
                ring->control.kept_from_ns = oldest_ns;
        }
    map_free(&processes);
    VECTOR_EACH(index, &recording->processes) {
        const struct control *control = &ring_of(rings, index->header.host)->control;
        process_index_order(index, control->settings.keep_bytes);
        uint64_t start_ns = latest_stream_start_ns(index);
        uint64_t kept_ns = start_ns > control->kept_from_ns ? start_ns : control->kept_from_ns;
        index->whole_after_ns =
            kept_ns ? max_i64((int64_t)(kept_ns - index->header.first_clock.monotonic_ns), 0) : 0;
    }
    /* The times of a job are on the clock of its first rank. */
    const struct process_index *first = recording->processes.items;
    VECTOR_EACH(index, &recording->processes)
        if (job_has_rank(&index->header.job) &&
            (!job_has_rank(&first->header.job) || index->header.job.rank < first->header.job.rank))
            first = index;
    if (first)
        recording->control = ring_of(rings, first->header.host)->control;
}

void rings_close(struct rings *rings)
{
    VECTOR_EACH(ring, &rings->hosts) {
        free(ring->control_path);
        free(ring->path);
        vector_free(&ring->bytes);
    }
    vector_free(&rings->hosts);
}

#include "load/recording/capture.h"

#include "base/numbers.h"
#include "load/recording/control_page.h"
#include "load/recording/growing_file.h"
#include "load/recording/ring.h"

#include <unistd.h>

enum {
    TRIES = 2000,
    NAP_US = 500,
    /* The kernel's figure for a running thread lags by up to a tick. */
    LEAST_TAIL_NS = 1000000,
};

static bool follow(struct growing_file *file, struct process_index *index, struct error *error)
{
    bool is_current = false;
    for (int tries = 0; !is_current && tries < TRIES; tries++) {
        if (tries > 1)
            usleep(NAP_US);
        bool has_stopped =
            tries > 1 && (index->header.stop_errno || !process_still_runs(&index->header));
        if (!growing_file_update(file, index, UINT64_MAX, has_stopped, &is_current, error))
            return false;
    }
    return true;
}

/* A thread in the middle of a long strand has worked since its last event. */
static void add_tail(struct chunk_header *buffer, uint32_t pid)
{
    if (buffer->tail_length != TAIL_IS_CPU_CLOCK || buffer->has_stopped)
        return;
    uint64_t cpu_ns = thread_cpu_ns(pid, buffer->tid);
    if (cpu_ns > buffer->tail_ns + LEAST_TAIL_NS) {
        buffer->tail_ns = cpu_ns - buffer->tail_ns;
        buffer->tail_length = buffer->length;
    }
}

static void take_buffers(struct recording *recording, struct process_index *index,
                         struct growing_file *file)
{
    size_t kept = 0;
    VECTOR_EACH(chunk, &index->chunks)
        if (chunk->header.kind != CHUNK_BUFFER)
            index->chunks.items[kept++] = *chunk;
    index->chunks.count = kept;
    VECTOR_EACH(buffer, &file->buffers) {
        struct buffer_copy *copy = &(*buffer)->copy;
        if (!copy->events.count)
            continue;
        add_tail(&copy->header, index->header.pid);
        vector_push(&index->chunks,
                    (struct chunk_entry){copy->header, copy->offset, copy->events.items});
        vector_push(&recording->copies, copy->events);
        copy->events = (byte_vector){0};
    }
    /* Each look replaced the records, so they are read once more. */
    struct process_index again = {.path = index->path, .scanned_bytes = PROCESS_HEADER_BYTES};
    process_index_extend(&again, index->scanned_bytes, &(struct error){0});
    vector_free(&again.chunks);
    vector_free(&again.buffers);
    vector_free(&index->record_bytes);
    vector_free(&index->records);
    index->record_bytes = again.record_bytes;
    index->records = again.records;
}

static bool follow_all(struct recording *recording, struct growing_file *files, struct error *error)
{
    for (size_t i = 0; i < recording->processes.count; i++)
        if (files[i].header && !follow(&files[i], &recording->processes.items[i], error))
            return false;
    return true;
}

bool recording_capture(struct recording *recording, struct error *error)
{
    struct growing_file *files = memory_zeroed(recording->processes.count, sizeof *files);
    bool ok = true;
    for (size_t i = 0; ok && i < recording->processes.count; i++) {
        struct process_index *index = &recording->processes.items[i];
        index->is_running =
            index->header.ending == ENDING_NONE && process_still_runs(&index->header);
        if (index->is_running)
            growing_file_open(&files[i], index->path);
        else if (!index->is_others)
            ok = process_index_scan(index, error);
    }
    /* The slow things come first, since a ring may go round in a few milliseconds. */
    struct rings rings = {0};
    ok = ok && follow_all(recording, files, error) && rings_open(&rings, recording, error);
    recording->read_at_ns = monotonic_now_ns();
    ok = ok && follow_all(recording, files, error) && rings_copy(&rings, error);

    for (size_t i = 0; i < recording->processes.count; i++) {
        if (ok && files[i].header)
            take_buffers(recording, &recording->processes.items[i], &files[i]);
        growing_file_close(&files[i]);
    }
    if (ok)
        rings_hand_over(&rings, recording);
    rings_close(&rings);
    free(files);
    return ok;
}

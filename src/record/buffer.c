#include "record/buffer.h"

#include "record/control_file.h"
#include "record/process_file.h"
#include "record/switching.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    LARGEST_EVENT_BYTES = EVENT_MAX_BYTES + EVENT_MAX_TEXT_BYTES,
    UNTIMED_ROOM_BYTES = 2048,
    /* Texts are sent again after a situation, so only a ring has one in every chunk. */
    CHUNKS_BETWEEN_SITUATIONS = 16,
};

void buffer_rewind(struct spr_thread *thread)
{
    struct chunk_header *chunk = thread->chunk;
    /* The length goes first, so that a kill never leaves old events under a new header. */
    chunk->length = 0;
    chunk->tail_length = TAIL_IS_CPU_CLOCK;
    chunk->tail_ns = thread->checkpoint.cpu_ns;
    chunk->has_situation = chunk->has_stopped = false;
    chunk->base_ticks = thread->last_ticks;
    chunk->next_task = thread->next_task;
    chunk->last_task = thread->last_task;
    thread->cursor = (uint8_t *)(chunk + 1);
    thread->limit = (uintptr_t)chunk + CHUNK_MAX_BYTES - LARGEST_EVENT_BYTES - EVENT_MAX_BYTES;
    thread->timed_limit = thread->limit - UNTIMED_ROOM_BYTES;
}

void buffer_start_stream(struct spr_thread *thread, uint32_t stream)
{
    buffer_rewind(thread);
    thread->chunk->stream = stream;
    thread->chunk->sequence = 0;
    thread->chunk->tid = (uint32_t)syscall(SYS_gettid);
}

void buffer_write_situation(struct spr_thread *thread)
{
    struct chunk_header *chunk = thread->chunk;
    memset(thread->text_hashes, 0, sizeof thread->text_hashes);
    chunk->has_situation = true;
    thread->cursor = situation_put_event(thread->cursor, &thread->situation);
    chunk->length = (uint32_t)(thread->cursor - (uint8_t *)(chunk + 1));
}

bool buffer_flush(struct spr_thread *thread)
{
    if (!process_file_append(thread->chunk, CHUNK_EVENTS)) {
        if (control_page->limit_reached)
            switching_stop(thread);
        return false;
    }
    buffer_rewind(thread);
    thread->chunk->sequence++;
    /* Whoever reads the buffer as it fills must see the new number before any new event. */
    atomic_thread_fence(memory_order_release);
    return true;
}

bool buffer_renew(struct spr_thread *thread)
{
    if (!buffer_flush(thread))
        return false;
    if (control_page->settings.keep_bytes ||
        thread->chunk->sequence % CHUNKS_BETWEEN_SITUATIONS == 0)
        buffer_write_situation(thread);
    return true;
}

bool buffer_accepts_event(struct spr_thread *thread)
{
    if (!thread->chunk || thread->phase == PHASE_STOPPED)
        return false;
    if (!process_file_stopped())
        return true;
    thread->chunk->lost_events++;
    thread->limit = thread->timed_limit = 0;
    return false;
}

bool spr_make_room(struct spr_thread *thread)
{
    int saved_errno = errno;
    if (thread->chunk)
        buffer_renew(thread);
    errno = saved_errno;
    return buffer_accepts_event(thread);
}

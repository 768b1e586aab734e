#include "load/replay/stream.h"

#include "format/event.h"

void stream_add_chunk(struct stream *stream, const struct chunk_entry *chunk)
{
    if (chunk->header.sequence != stream->queued_sequence)
        return;
    stream->queued_sequence++;
    if (stream->queue_head > stream->queue.count / 2) {
        stream->queue.count -= stream->queue_head;
        memmove(stream->queue.items, stream->queue.items + stream->queue_head,
                stream->queue.count * sizeof *chunk);
        stream->queue_head = 0;
    }
    vector_push(&stream->queue, *chunk);
}

static bool buffer_is_current(const struct stream *stream)
{
    const struct buffer_copy *buffer = stream->buffer;
    return buffer && buffer->is_usable && buffer->header.stream == stream->id &&
           buffer->header.sequence == stream->sequence;
}

static bool buffer_has_more(const struct stream *stream)
{
    return buffer_is_current(stream) && stream->buffer->header.length > stream->taken_bytes;
}

bool stream_has_piece(const struct stream *stream)
{
    return stream->queue_head < stream->queue.count || buffer_has_more(stream);
}

/* The buffer goes first: a kill in mid-flush leaves the chunk half written. */
bool stream_read_piece(struct stream *stream, const struct process_index *index,
                       struct piece *piece, struct error *error)
{
    bool from_buffer = buffer_has_more(stream);
    struct chunk_entry chunk =
        from_buffer ? (struct chunk_entry){stream->buffer->header, stream->buffer->offset,
                                           stream->buffer->events.items}
                    : stream->queue.items[stream->queue_head++];
    uint32_t skipped = stream->taken_bytes;
    uint32_t length = chunk.header.length > skipped ? chunk.header.length - skipped : 0;
    vector_reserve(&stream->events, length + EVENT_MAX_BYTES);
    uint8_t *events = stream->events.items;
    *piece = (struct piece){events, events + length, chunk.offset + sizeof chunk.header + skipped,
                            !skipped};
    stream->last_header = chunk.header;
    stream->sequence += !from_buffer;
    stream->taken_bytes = from_buffer ? chunk.header.length : 0;
    return !length || chunk_read(index, &chunk, skipped, events, error);
}

uint64_t stream_needed_offset(const struct stream *stream)
{
    return stream->queue_head < stream->queue.count ? stream->queue.items[stream->queue_head].offset
                                                    : UINT64_MAX;
}

uint64_t stream_tail_ns(const struct stream *stream)
{
    const struct chunk_header *header =
        buffer_is_current(stream) ? &stream->buffer->header : &stream->last_header;
    return header->tail_length == header->length ? header->tail_ns : 0;
}

void stream_free(struct stream *stream)
{
    vector_free(&stream->queue);
    vector_free(&stream->events);
    *stream = (struct stream){0};
}

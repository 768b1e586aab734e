/* The events of one thread that have arrived and have not been replayed yet. They come as chunks in
 * a file and, while the thread runs, as a copy of its buffer, which a later chunk repeats. */
#pragma once

#include "load/recording/process_index.h"

struct buffer_copy {
    struct chunk_header header;
    uint64_t offset; /* of the buffer in its file */
    byte_vector events;
    bool is_usable;
};

/* A zero-filled stream is empty. */
struct stream {
    VECTOR(struct chunk_entry) queue;
    size_t queue_head;
    uint32_t id, queued_sequence; /* the second is that of the next chunk to queue */
    const struct buffer_copy *buffer;

    uint32_t sequence, taken_bytes; /* how far it has been read */
    struct chunk_header last_header;
    byte_vector events; /* of the last piece, with room to decode past their end */
};

/* A run of whole events. */
struct piece {
    const uint8_t *begin, *end;
    uint64_t offset;   /* in the file */
    bool starts_chunk; /* so that last_header's numbers hold for it */
};

/* A chunk that is not the next one is ignored: it is a second copy, or lies after a gap. */
void stream_add_chunk(struct stream *stream, const struct chunk_entry *chunk);

bool stream_has_piece(const struct stream *stream);
/* The piece lasts until the next is read. */
bool stream_read_piece(struct stream *stream, const struct process_index *index,
                       struct piece *piece, struct error *error);

/* Of the first chunk that is still to be read, or UINT64_MAX. */
uint64_t stream_needed_offset(const struct stream *stream);
/* How long the thread had run after its last event when its process exited. */
uint64_t stream_tail_ns(const struct stream *stream);
void stream_free(struct stream *stream);

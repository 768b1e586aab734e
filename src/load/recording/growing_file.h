/* The file of a process that may still be writing to it. */
#pragma once

#include "load/replay/stream.h"

struct watched_buffer {
    const struct chunk_header *mapped;
    struct buffer_copy copy;
};

struct growing_file {
    const struct process_header *header;
    VECTOR(struct watched_buffer *) buffers; /* in the file's order */
    uint64_t settled_bytes;                  /* nothing before this is half written */
    uint64_t reported_bytes, released_bytes;
};

/* False if the process has not got as far as its first buffer. */
bool growing_file_open(struct growing_file *file, const char *path);
void growing_file_close(struct growing_file *file);

/* Extends the index by at most about `most_bytes`, and renews the copies of the buffers. They are
 * usable only if `*is_current` is set: the index and they then hold all that had been written when
 * the call began. `has_stopped` says that the process will write no more. */
bool growing_file_update(struct growing_file *file, struct process_index *index,
                         uint64_t most_bytes, bool has_stopped, bool *is_current,
                         struct error *error);

/* Tells the process how far the index has got, so that it does not run far ahead. */
void growing_file_report_progress(struct growing_file *file, const struct process_index *index);

/* Gives the room of the chunks before that offset back to the file system. */
void growing_file_release(struct growing_file *file, const char *path, uint64_t end);

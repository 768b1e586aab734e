/* What one process file holds, and where. Events stay on disk until they are replayed, and no
 * descriptor stays open. */
#pragma once

#include "load/recording/record_file.h"

struct chunk_entry {
    struct chunk_header header;
    uint64_t offset; /* of the header */
};

struct process_index {
    char *path;
    struct process_header header;
    /* By stream and then by sequence, each chunk once. A stream stops at its first gap. */
    VECTOR(struct chunk_entry) chunks;
    byte_vector record_bytes;
    record_vector records;
    uint64_t file_bytes, event_bytes, lost_events;
    bool has_gaps;
};

/* Takes over `path`. Free the index whether or not this succeeds. */
bool process_index_read(struct process_index *index, char *path, struct error *error);
void process_index_free(struct process_index *index);

/* `events` has room for the chunk's length. */
bool process_index_read_events(const struct process_index *index, const struct chunk_entry *chunk,
                               uint8_t *events, struct error *error);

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
    VECTOR(uint64_t) buffers; /* their offsets */
    uint64_t file_bytes, scanned_bytes, lost_events;
    bool has_gaps;
    double drift; /* as load/recording/clocks.h sets it */
};

/* Takes over `path`. Free the index whether or not this succeeds. */
bool process_index_read(struct process_index *index, char *path, struct error *error);
void process_index_free(struct process_index *index);

bool process_index_read_bytes(const struct process_index *index, uint64_t offset, uint8_t *bytes,
                              size_t length, struct error *error);

/* For a file that is still growing: indexes the chunks that start between scanned_bytes and `end`.
 * `chunks` and `buffers` gain them in the file's order. The records replace the earlier ones. */
bool process_index_extend(struct process_index *index, uint64_t end, struct error *error);

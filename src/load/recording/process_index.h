/* What one process file holds, and where. Events stay on disk until they are replayed, and no
 * descriptor stays open. */
#pragma once

#include "load/recording/record_file.h"

struct chunk_entry {
    struct chunk_header header;
    uint64_t offset;       /* of the header */
    const uint8_t *events; /* NULL unless they are in memory */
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
    bool is_others;         /* only its header is read, since a peer reads the rest */
    bool is_running;        /* when it was read */
    int64_t whole_after_ns; /* from its start: a ring has lost some of what came before */
    double drift;           /* as load/recording/clocks.h sets it */
};

/* Reads the header. Takes over `path`. Free the index whether or not this succeeds. */
bool process_index_open(struct process_index *index, char *path, struct error *error);
/* Indexes a file that will not change. */
bool process_index_scan(struct process_index *index, struct error *error);
/* Once it has all its chunks. From a ring, a stream keeps what follows its last gap instead. */
void process_index_order(struct process_index *index, bool is_from_ring);
void process_index_free(struct process_index *index);

/* The chunk's events, but for the first `skipped` bytes. */
bool chunk_read(const struct process_index *index, const struct chunk_entry *chunk,
                uint32_t skipped, uint8_t *events, struct error *error);

/* On the monotonic clock. */
uint64_t process_time_ns(const struct process_header *header, uint64_t ticks);

/* For a file that is still growing: indexes the chunks that start between scanned_bytes and `end`.
 * `chunks` and `buffers` gain them in the file's order. The records replace the earlier ones. */
bool process_index_extend(struct process_index *index, uint64_t end, struct error *error);

/* Finding a moment in one thread's stream without replaying what came before. Times are on the
 * monotonic clock. */
#pragma once

#include "format/situation.h"
#include "load/recording/process_index.h"

/* Successive chunks of one stream, at least one. */
struct chunk_run {
    const struct process_index *index;
    const struct chunk_entry *chunks;
    size_t count;
};

/* The run of the stream that starts at that chunk of the index. */
struct chunk_run stream_at(const struct process_index *index, size_t first);

static inline int64_t chunk_begin_ns(const struct chunk_run *run, size_t chunk)
{
    return (int64_t)process_time_ns(&run->index->header, run->chunks[chunk].header.base_ticks);
}

/* The time of its last event. */
bool stream_last_ns(const struct chunk_run *run, int64_t *last_ns, struct error *error);
/* When the thread exited or stopped, if that may be before `by_ns`. Otherwise `alive_ns`, which is
 * the end of its process. */
bool stream_end_ns(const struct chunk_run *run, int64_t by_ns, int64_t alive_ns, int64_t *end_ns,
                   struct error *error);

/* A stream of its own, whose chunks count from 0. */
struct stream_rest {
    VECTOR(struct chunk_entry) chunks;
    struct situation *situation; /* which its first event holds; NULL if the thread starts in it */
    byte_vector head;            /* the events that had to be written anew */
};

/* What happens from that time on. Free `rest` whether or not this succeeds. */
bool stream_cut(const struct chunk_run *run, int64_t from_ns, struct stream_rest *rest,
                struct error *error);
void stream_rest_free(struct stream_rest *rest);

/* Several peers may read one recording between them, each the files of some of its ranks. Each
 * one's trace is then that of the whole run, but for having only its own threads' slices. An
 * analysis that can work that way ends by reducing, which leaves the first peer with the answer. */
#pragma once

#include "base/peers.h"
#include "model/trace.h"

typedef VECTOR(site_id) site_ids;

struct share {
    struct peers peers;
    bool is_unfit; /* the recording has gaps or still grows, and must be read in one place */
    thread_id first_thread, end_thread;
    VECTOR(site_ids) sites_of_peers; /* our id for each of theirs */
    string_ids absent_dimensions;    /* that only other peers' slices have */
};

/* Does nothing unless the trace is shared. */
static inline void share_reduce(const struct trace *trace, struct contribution contribution,
                                void *own)
{
    if (trace->share)
        peers_reduce(&trace->share->peers, &contribution, own);
}

static inline bool share_holds_thread(const struct trace *trace, thread_id thread)
{
    return !trace->share ||
           (thread >= trace->share->first_thread && thread < trace->share->end_thread);
}

static inline void share_free(struct share *share)
{
    VECTOR_EACH(sites, &share->sites_of_peers)
        vector_free(sites);
    vector_free(&share->sites_of_peers);
    vector_free(&share->absent_dimensions);
}

/* Processes that were started together to share a piece of work. */
#pragma once

#include "base/archive.h"

struct peers {
    uint32_t index, count;
    /* Every peer calls it. All of them, or else the first alone, get the parcels one after another
     * in `all`. Each gets their lengths. False if they come to more than 2 GB. */
    bool (*gather)(const parcel *own, bool to_all, parcel *all, uint64_t *lengths);
    void (*leave)(void);
};

/* Each is there only in a build that found that MPI. False if its library is not installed. */
typedef bool peers_joiner(struct peers *peers);
peers_joiner openmpi_peers_join, mpich_peers_join;

/* What one peer knows, and how another takes that in. */
struct contribution {
    archive_function *list_parts;
    size_t bytes; /* of the structure */
    void (*take)(void *context, const void *structure, uint32_t peer);
    void *context;
};

/* Every peer takes in every peer's structure, its own too, in their order. */
void peers_exchange(const struct peers *peers, const struct contribution *contribution, void *own);
/* The first peer takes in all the others'. */
void peers_reduce(const struct peers *peers, const struct contribution *contribution, void *own);

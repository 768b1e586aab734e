#include "base/peers.h"

static void gather(const struct peers *peers, const struct contribution *contribution, void *own,
                   bool to_all)
{
    parcel all = {0};
    uint64_t *lengths = memory_zeroed(peers->count, sizeof *lengths);
    parcel packed = archive_pack(contribution->list_parts, own);
    if (!peers->gather(&packed, to_all, &all, lengths))
        memory_checked(NULL);
    const char *next = all.items;
    for (uint32_t peer = 0; next && peer < peers->count; next += lengths[peer++]) {
        if (!to_all && peer == peers->index)
            continue;
        void *structure = memory_zeroed(1, contribution->bytes);
        archive_unpack(contribution->list_parts, structure, next);
        contribution->take(contribution->context, structure, peer);
        contribution->list_parts(ARCHIVE_FREEING, structure);
        free(structure);
    }
    free(lengths);
    vector_free(&all);
    vector_free(&packed);
}

void peers_exchange(const struct peers *peers, const struct contribution *contribution, void *own)
{
    gather(peers, contribution, own, true);
}

void peers_reduce(const struct peers *peers, const struct contribution *contribution, void *own)
{
    gather(peers, contribution, own, false);
}

#include "analyze/path_shares.h"

#include <stdbool.h>

enum {
    SHARED = 2,
    SMALLEST_COLLECTION = 1 << 14
};

struct collection {
    const struct path_share *old_runs;
    uint8_t *users; /* counted up to SHARED */
    uint32_t *moved_to;
    int64_t *cost_by_site;
    VECTOR(site_id) sites;
};

static void mark(struct collection *collection, uint32_t run)
{
    uint8_t *users = collection->users;
    /* A path's own last run must survive as it is, like a shared one. */
    for (uint8_t count = SHARED; run; run = collection->old_runs[run].before, count = 1) {
        bool seen = users[run];
        users[run] = seen ? SHARED : count;
        if (seen)
            break;
    }
}

/* Replaces the unshared stretch that ends in `last` by one run for each site in it. */
static void merge_stretch(struct collection *collection, struct path_store *kept, uint32_t last)
{
    uint32_t run = last;
    do {
        const struct path_share *old = &collection->old_runs[run];
        if (!collection->cost_by_site[old->site])
            vector_push(&collection->sites, old->site);
        collection->cost_by_site[old->site] += old->cost;
        run = old->before;
    } while (run && collection->users[run] != SHARED);

    uint32_t before = collection->moved_to[run];
    while (collection->sites.count) {
        site_id site = vector_pop(&collection->sites);
        vector_push(&kept->runs, (struct path_share){collection->cost_by_site[site], site, before});
        before = (uint32_t)(kept->runs.count - 1);
        collection->cost_by_site[site] = 0;
    }
    collection->moved_to[last] = before;
}

static struct path_share *path_at(struct path_share *first, size_t index, size_t stride_bytes)
{
    return (struct path_share *)((char *)first + index * stride_bytes);
}

void path_collect(struct path_store *store, struct path_share *first, size_t count,
                  size_t stride_bytes, size_t site_count)
{
    struct collection collection = {
        .old_runs = store->runs.items,
        .users = memory_zeroed(store->runs.count, sizeof(uint8_t)),
        .moved_to = memory_zeroed(store->runs.count, sizeof(uint32_t)),
        .cost_by_site = memory_zeroed(site_count, sizeof(int64_t)),
    };
    for (size_t i = 0; i < count; i++)
        mark(&collection, path_at(first, i, stride_bytes)->before);

    struct path_store kept = {0};
    vector_reserve(&kept.runs, store->runs.count);
    vector_cover(&kept.runs, 0);
    for (uint32_t run = 1; run < store->runs.count; run++)
        if (collection.users[run] == SHARED)
            merge_stretch(&collection, &kept, run);
    for (size_t i = 0; i < count; i++) {
        struct path_share *path = path_at(first, i, stride_bytes);
        path->before = collection.moved_to[path->before];
    }

    kept.collect_at = 2 * kept.runs.count + count + site_count + SMALLEST_COLLECTION;
    vector_free(&store->runs);
    *store = kept;
    vector_free(&collection.sites);
    free(collection.users);
    free(collection.moved_to);
    free(collection.cost_by_site);
}

void path_total(const struct path_store *store, struct path_share path, int64_t *cost_by_site)
{
    cost_by_site[path.site] += path.cost;
    for (uint32_t run = path.before; run; run = store->runs.items[run].before)
        cost_by_site[store->runs.items[run].site] += store->runs.items[run].cost;
}

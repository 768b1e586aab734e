/* How much of a path each site holds, for many paths at once. Paths that fork share their past, and
 * what no path can reach is collected, so memory follows the live paths and not their length. */
#pragma once

#include "base/vector.h"
#include "model/ids.h"

/* A value: copy it to fork the path. All zero is the empty path. */
struct path_share {
    int64_t cost; /* of the latest run of one site */
    site_id site;
    uint32_t before; /* an index into the store, or 0 */
};

struct path_store {
    VECTOR(struct path_share) runs;
    size_t collect_at;
};

static inline void path_extend(struct path_store *store, struct path_share *path, site_id site,
                               int64_t cost)
{
    if (path->site != site && path->cost) {
        vector_cover(&store->runs, 0);
        vector_push(&store->runs, *path);
        *path = (struct path_share){.before = (uint32_t)(store->runs.count - 1)};
    }
    path->site = site;
    path->cost += cost;
}

/* Call when runs.count has passed collect_at. Every live path must be among the `count` that start
 * at `first` and lie `stride_bytes` apart; they are updated. Sites are below `site_count`. */
void path_collect(struct path_store *store, struct path_share *first, size_t count,
                  size_t stride_bytes, size_t site_count);

/* Adds the path's cost to each of its sites. */
void path_total(const struct path_store *store, struct path_share path, int64_t *cost_by_site);

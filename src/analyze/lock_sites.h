/* Wait and hold time, by the place that takes the lock. */
#pragma once

#include "model/graph.h"

struct lock_site {
    site_id site;
    uint64_t count; /* of acquisitions that were released */
    int64_t held_ns, waited_ns;
};

typedef VECTOR(struct lock_site) lock_site_vector;

/* Longest wait first, then longest hold. The caller frees the vector. */
lock_site_vector lock_sites_of(const struct graph *graph);

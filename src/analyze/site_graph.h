/* The task graph with each site's tasks drawn together. Its nodes are the parallelism profile's. */
#pragma once

#include "model/graph.h"

struct site_edge {
    site_id from, to;
    uint64_t spawns; /* how often `from` created work at `to`; 0 if `to` only depends on it */
};

typedef VECTOR(struct site_edge) site_edge_vector;

/* The caller frees the vector. */
site_edge_vector site_edges_of(const struct graph *graph);

/* What a timeline asks of an index: clusters to draw, the longest intervals, and the next match. */
#pragma once

#include "serve/index/intervals.h"

struct cluster {
    struct run run;
    struct places places;
};

typedef VECTOR(struct cluster) cluster_vector;

/* Replaces the vector's contents. An interval that is longer than a bucket stands alone, and no
 * other cluster is longer than two buckets. Buckets start at `origin_ns`. */
void index_clusters(const struct interval_index *index, struct places places, int64_t origin_ns,
                    int64_t bucket_ns, cluster_vector *clusters);

/* The ids of the longest that touch the period, longest first. The caller frees the vector. */
id_vector index_longest(const struct interval_index *index, const id_vector *rows,
                        struct period period, size_t most);

/* The first or last of those places whose key is wanted, or `places.end`. */
size_t index_find(const struct interval_index *index, struct places places, const bool *wanted,
                  bool backwards);

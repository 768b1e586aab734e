/* Work, span and each spawn site's share of them. It is computed in one pass as the graph is built,
 * in memory that follows the live tasks. */
#pragma once

#include "base/vector.h"
#include "model/graph_sink.h"

/* An instance is a task with all its descendants. One that lies inside another instance of the
 * same site is part of that one, so recursion is counted once. */
struct site_profile {
    site_id site;   /* 0 stands for the program outside any task, and has the whole's totals */
    uint64_t tasks; /* explicit tasks that it created */
    uint64_t instances;
    int64_t work;     /* summed over its instances */
    int64_t span;     /* likewise */
    int64_t critical; /* the part of the program's span that is in its own strands */
    bool divisible;   /* more threads would have shortened its span */
};

struct parallelism_profile {
    int64_t work, span;
    int64_t firm_span; /* the span if divisible strands cost nothing */
    /* Site 0 first, and then by share of the critical path. */
    VECTOR(struct site_profile) sites;
};

/* Whether more threads would shorten that span by enough to say so. */
static inline bool span_is_divisible(int64_t span, int64_t firm_span)
{
    return span - firm_span > span / 20;
}

/* Give the sink to a loader, and then finish it, which frees it. */
struct graph_sink *parallelism_start(void);
struct parallelism_profile parallelism_finish(struct graph_sink *sink);
void parallelism_free(struct parallelism_profile *profile);

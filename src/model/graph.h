/* The task graph, stored whole. model/graph_store.h makes one from what a loader hands on. */
#pragma once

#include "base/vector.h"
#include "model/columns.h"
#include "model/graph_sink.h"

typedef uint32_t stretch_id;

/* The source code that a strand runs. Stretch 0 is all zero. */
struct stretch {
    site_id site;     /* of the strand's task */
    site_id from, to; /* 0 at the task's own start and end */
    site_id region;   /* the innermost one that the user marked, or 0 */
};

/* A task's own start is at its site. Only the program's start is at site 0. */
static inline site_id stretch_begin(const struct stretch *stretch)
{
    return stretch->from ? stretch->from : stretch->site;
}

/* The fields of `struct strand`. A strand comes after all its predecessors. A junction is a strand
 * that only gathers edges: it costs nothing, and its task and thread are NO_ID. */
#define STRAND_COLUMNS(X)                                                                          \
    X(int64_t, cost)                                                                               \
    X(int64_t, begin_ns)                                                                           \
    X(int64_t, end_ns)                                                                             \
    X(int64_t, blocked_ns)                                                                         \
    X(int64_t, lead_ns)                                                                            \
    X(int64_t, lock_wait_ns)                                                                       \
    X(int64_t, held_off_ns)                                                                        \
    X(task_id, task)                                                                               \
    X(thread_id, thread)                                                                           \
    X(stretch_id, stretch)                                                                         \
    X(slice_id, slice)                                                                             \
    X(uint8_t, resumes)                                                                            \
    X(uint32_t, division)                                                                          \
    X(uint32_t, edges_end) /* its predecessors end here, and begin where the last strand's end */

DECLARE_COLUMNS(strands, STRAND_COLUMNS);

/* A task comes after its parent. */
#define TASK_COLUMNS(X)                                                                            \
    X(task_id, parent) /* or NO_ID */                                                              \
    X(int64_t, due_ns)                                                                             \
    X(site_id, site)                                                                               \
    X(uint8_t, flags) /* enum task_flag */

DECLARE_COLUMNS(tasks, TASK_COLUMNS);

struct strand_lock {
    strand_id strand;
    struct lock_use use;
};

typedef VECTOR(strand_id) strand_vector;

/* A zero-filled graph is empty. */
struct graph {
    struct strands strands;
    strand_vector predecessors; /* may name a strand twice */
    struct tasks tasks;
    VECTOR(struct stretch) stretches;
    VECTOR(struct strand_lock) locks; /* in the order of their strands */
};

void graph_free(struct graph *graph);
void graph_archive(struct archive *archive, struct graph *graph);

static inline bool graph_is_junction(const struct graph *graph, strand_id strand)
{
    return graph->strands.task[strand] == NO_ID;
}

static inline const struct stretch *graph_stretch(const struct graph *graph, strand_id strand)
{
    return &graph->stretches.items[graph->strands.stretch[strand]];
}

/* What is left of a strand's elapsed time, if its cost is a time. */
static inline int64_t graph_preempted_ns(const struct graph *graph, strand_id strand)
{
    const struct strands *strands = &graph->strands;
    int64_t left_ns = strands->end_ns[strand] - strands->begin_ns[strand] - strands->cost[strand] -
                      strands->blocked_ns[strand];
    return left_ns > 0 ? left_ns : 0;
}

/* A view, for VECTOR_EACH. */
struct strand_list {
    const strand_id *items;
    size_t count;
};

static inline struct strand_list graph_predecessors(const struct graph *graph, strand_id strand)
{
    uint32_t begin = strand ? graph->strands.edges_end[strand - 1] : 0;
    uint32_t count = graph->strands.edges_end[strand] - begin;
    return (struct strand_list){count ? graph->predecessors.items + begin : NULL, count};
}

/* The functions below take one cost for each strand: graph->strands.cost, or a changed copy. */

/* Sets each strand's depth to the heaviest path that ends with it, and returns the span. `depths`
 * may be `costs`. */
int64_t graph_depths(const struct graph *graph, const int64_t *costs, int64_t *depths);

/* The heaviest path under those depths, first strand first, without junctions. The caller frees
 * it. */
strand_vector graph_deepest_path(const struct graph *graph, const int64_t *depths);

/* Both steps in one. */
strand_vector graph_critical_path(const struct graph *graph, const int64_t *costs);

/* A strand as a sink takes it. Its task's handle is the task's id plus one. */
struct strand graph_strand(const struct graph *graph, strand_id id, int64_t cost);

/* Hands the graph on, as a loader would have with those costs. */
void graph_feed(const struct graph *graph, const int64_t *costs, struct graph_sink *sink);

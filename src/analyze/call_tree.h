/* The call tree: slices merged where they, and all their logical ancestors, agree in name. */
#pragma once

#include "analyze/dimensions/selection.h"
#include "analyze/dimensions/spread.h"

struct call {
    const char *name;
    site_id site;           /* of one of its slices; 0 if it has none */
    uint32_t parent, depth; /* the root is its own parent, at depth 0 */
    uint64_t count;
    int64_t self, total;           /* the total is its self and its children's totals */
    int64_t base_self, base_total; /* the same in the run that it is compared with */
    struct spread spread;          /* of the total */
};

struct call_tree {
    /* Each call before its children, and those by falling total. The first is the root, "all". */
    VECTOR(struct call) calls;
    bool is_split; /* the root's children are threads, say, and no calls */
    bool has_base;
    struct string_table names;
};

enum {
    STACK_MAX_FRAMES = 512
};

/* For the formats that spell out each call's whole stack. A deeper stack loses its middle, or they
 * would grow with the square of the depth. */
static inline uint32_t stack_frames(const struct call *call)
{
    return call->depth < STACK_MAX_FRAMES ? call->depth : STACK_MAX_FRAMES;
}

struct call_source {
    const struct selection *selection;
    const struct values *frames; /* a slice with no value is part of its parent's call */
    const struct values *split;  /* or NULL, to merge everything */
    const int64_t *weights;      /* each slice's own */
    int64_t outside_weight;      /* of what lay in no slice */
    bool are_contexts;           /* each value of `frames` is several frames */
};

/* `base` may be NULL. */
struct call_tree call_tree_of(const struct call_source *source, const struct call_source *base);

/* All of a trace, by name. `weights` is by slice, such as trace->slices.work_ns; NULL takes elapsed
 * time. */
struct call_tree call_tree_of_trace(const struct trace *trace, const int64_t *weights);

void call_tree_free(struct call_tree *tree);

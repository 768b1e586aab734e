/* The call tree, in the forms that `flame` offers. */
#pragma once

#include "analyze/call_tree.h"
#include "render/output.h"

struct flame {
    const struct trace *trace;
    const struct call_tree *tree;
    const char *weight; /* "wall time", or a counter's name */
    bool is_time;
    bool is_from_graph;
};

static inline struct short_text flame_weight_text(const struct flame *flame, int64_t weight)
{
    return flame->is_time ? duration_text(weight) : count_text(weight);
}

/* Text leaves out calls below `least_share` of the whole; CSV and JSON list all. */
void render_flame_table(struct output *out, const struct flame *flame, double least_share);
/* "a;b;c 123" for each call with a weight of its own. A base's weight goes in front of that. */
void render_flame_folded(FILE *file, const struct call_tree *tree);
/* Chrome trace JSON with one event for each call, and children side by side inside their parent. */
void render_flame_chrome(FILE *file, const struct flame *flame);
/* Needs no other file, and zooms and searches in a browser. */
void render_flame_svg(FILE *file, const struct flame *flame);

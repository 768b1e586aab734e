#include "analyze/call_tree.h"

#include "analyze/dimensions/grouping.h"
#include "model/share.h"
#include "model/task_dimensions.h"

struct builder {
    struct call_tree *tree;
    struct string_table names;
    struct grouping grouping;  /* its values are ids in the names */
    VECTOR(struct call) calls; /* by group */
    struct rank_sums totals;   /* each after its parent's */
    VECTOR(group_id) lineage;
};

static group_id call_named(struct builder *builder, group_id parent, string_id id, site_id site)
{
    group_id group = grouping_child(&builder->grouping, parent, id, site);
    if (group == builder->calls.count)
        vector_push(&builder->calls,
                    (struct call){.name = string_text(&builder->names, id), .site = site});
    return group;
}

static group_id call_for(struct builder *builder, group_id parent, const char *name, site_id site)
{
    return call_named(builder, parent, string_intern(&builder->names, name), site);
}

/* Returns the innermost frame's call. */
static group_id calls_for_context(struct builder *builder, group_id parent, const char *context,
                                  site_id site)
{
    for (const char *end; (end = strstr(context, FRAME_SEPARATOR));
         context = end + strlen(FRAME_SEPARATOR))
        parent =
            call_named(builder, parent,
                       string_intern_bytes(&builder->names, context, (size_t)(end - context)), 0);
    return call_for(builder, parent, context, site);
}

/* Groups the slices by their chain of frames, and leaves each one's group in `path_of`. A slice
 * that was not selected passes its children on to its parent. */
static struct grouping find_paths(const struct call_source *source, group_id *path_of)
{
    const struct slices *slices = &source->selection->trace->slices;
    VECTOR_EACH(slice, &source->selection->slices)
        path_of[*slice] = value_at(source->frames, *slice) != NO_VALUE;
    struct grouping paths = grouping_start();
    for (slice_id slice = 0; slice < slices->count; slice++) {
        group_id above =
            slices->parent[slice] == NO_ID ? ROOT_GROUP : path_of[slices->parent[slice]];
        bool is_frame = path_of[slice] && slices->kind[slice] != SLICE_MARK;
        path_of[slice] = is_frame ? grouping_child(&paths, above, value_at(source->frames, slice),
                                                   slices->site[slice])
                                  : above;
    }
    return paths;
}

struct placing {
    const struct call_source *source;
    bool is_base;
    struct grouping paths;
    struct map calls; /* by the value that it is split on, and the path */
    VECTOR(group_id) missing;
};

/* A task's ancestors may have run on other threads, so its own thread gets a copy of them. */
static group_id place(struct builder *builder, struct placing *placing, value_id part,
                      group_id path)
{
    const struct call_source *source = placing->source;
    const struct group *paths = placing->paths.groups.items;
    uint64_t part_key = (uint64_t)part << 32;
    group_id call;
    while (!(call = map_get(&placing->calls, part_key | path)) && path) {
        vector_push(&placing->missing, path);
        path = paths[path].parent;
    }
    if (!call && source->split) {
        call = call_for(builder, ROOT_GROUP, value_text(source->split, part), 0);
        map_put(&placing->calls, part_key, call);
    }
    while (placing->missing.count) {
        path = vector_pop(&placing->missing);
        call = (source->are_contexts ? calls_for_context : call_for)(
            builder, call, value_text(source->frames, paths[path].value),
            placing->is_base ? 0 : paths[path].example);
        map_put(&placing->calls, part_key | path, call);
    }
    return call;
}

static void add_weight(struct builder *builder, group_id group, int64_t weight, bool is_base)
{
    struct call *call = &builder->calls.items[group];
    *(is_base ? &call->base_self : &call->self) += weight;
}

static void add_to_rank(struct builder *builder, group_id call, uint32_t rank, int64_t weight)
{
    for (group_id above = call; !rank_sums_find(&builder->totals, above, rank);
         above = builder->grouping.groups.items[above].parent) {
        vector_push(&builder->lineage, above);
        if (above == ROOT_GROUP)
            break;
    }
    while (builder->lineage.count)
        rank_sums_add(&builder->totals, vector_pop(&builder->lineage), rank, 0);
    rank_sums_add(&builder->totals, call, rank, weight);
}

static void add_source(struct builder *builder, const struct call_source *source, bool is_base)
{
    const struct slices *slices = &source->selection->trace->slices;
    group_id *path_of = memory_zeroed(slices->count, sizeof *path_of);
    struct placing placing = {
        .source = source, .is_base = is_base, .paths = find_paths(source, path_of)};
    VECTOR_EACH(slice, &source->selection->slices) {
        if (slices->kind[*slice] == SLICE_MARK)
            continue;
        group_id call = place(builder, &placing,
                              source->split ? value_at(source->split, *slice) : 0, path_of[*slice]);
        if (!path_of[*slice])
            call = call_for(builder, call, NO_VALUE_TEXT, 0);
        add_weight(builder, call, source->weights[*slice], is_base);
        uint32_t rank = spread_rank(source->selection->trace, slices->thread[*slice]);
        if (rank != NO_ID && !is_base)
            add_to_rank(builder, call, rank, source->weights[*slice]);
        builder->calls.items[call].count += !is_base &&
                                            !(slices->flags[*slice] & SLICE_CONTINUED) &&
                                            (!path_of[*slice] || value_at(source->frames, *slice));
    }
    if (source->outside_weight > 0)
        add_weight(builder, call_for(builder, ROOT_GROUP, "(outside any task or region)", 0),
                   source->outside_weight, is_base);
    grouping_free(&placing.paths);
    map_free(&placing.calls);
    vector_free(&placing.missing);
    free(path_of);
}

static void find_spreads(struct builder *builder)
{
    while (builder->totals.sums.count) {
        struct rank_sum sum = vector_pop(&builder->totals.sums);
        spread_add(&builder->calls.items[sum.group].spread, spread_of_one(&sum));
        if (sum.group != ROOT_GROUP)
            rank_sums_add(&builder->totals, builder->grouping.groups.items[sum.group].parent,
                          sum.rank, sum.amount);
    }
    rank_sums_free(&builder->totals);
    vector_free(&builder->lineage);
}

/* One peer's calls, before they are added up. The pointers in them mean nothing to another. */
static void builder_archive(struct archive *archive, void *structure)
{
    struct builder *builder = structure;
    archive_vector(archive, &builder->calls);
    archive_vector(archive, &builder->grouping.groups);
    string_table_archive(archive, &builder->names);
}

static void take_calls(void *context, const void *structure, uint32_t peer)
{
    (void)peer;
    struct builder *builder = context;
    const struct builder *part = structure;
    group_id *ours = memory_zeroed(part->calls.count, sizeof *ours);
    for (group_id theirs = 0; theirs < part->calls.count; theirs++) {
        const struct group *group = &part->grouping.groups.items[theirs];
        if (theirs != ROOT_GROUP)
            ours[theirs] =
                call_for(builder, ours[group->parent], string_text(&part->names, group->value), 0);
        struct call *call = &builder->calls.items[ours[theirs]];
        call->count += part->calls.items[theirs].count;
        call->self += part->calls.items[theirs].self;
        spread_add(&call->spread, part->calls.items[theirs].spread);
    }
    free(ours);
}

static void add_up(struct builder *builder)
{
    for (size_t group = builder->calls.count; group--;) {
        struct call *call = &builder->calls.items[group];
        call->total += call->self;
        call->base_total += call->base_self;
        if (group == ROOT_GROUP)
            break;
        struct call *parent = &builder->calls.items[builder->grouping.groups.items[group].parent];
        parent->total += call->total;
        parent->base_total += call->base_total;
    }
}

static int compare_calls(group_id a, group_id b, const void *context)
{
    const struct call *calls = context;
    int order = COMPARE(calls[b].total, calls[a].total);
    return order ? order : strcmp(calls[a].name, calls[b].name);
}

static void list_in_order(struct builder *builder)
{
    struct call_tree *tree = builder->tree;
    VECTOR(group_id) waiting = {0};
    vector_push(&waiting, ROOT_GROUP);
    while (waiting.count) {
        group_id group = vector_pop(&waiting);
        const struct call *call = &builder->calls.items[group];
        struct group_list children = grouping_children(&builder->grouping, group);
        while (children.count--) {
            struct call *child = &builder->calls.items[children.items[children.count]];
            child->parent = (uint32_t)tree->calls.count;
            child->depth = call->depth + 1;
            vector_push(&waiting, children.items[children.count]);
        }
        vector_push(&tree->calls, *call);
    }
    vector_free(&waiting);
}

struct call_tree call_tree_of(const struct call_source *source, const struct call_source *base)
{
    struct call_tree tree = {.is_split = source->split != NULL, .has_base = base != NULL};
    struct builder builder = {.tree = &tree, .grouping = grouping_start()};
    vector_push(&builder.calls, (struct call){.name = "all"});
    add_source(&builder, source, false);
    if (base)
        add_source(&builder, base, true);
    find_spreads(&builder);
    share_reduce(source->selection->trace,
                 (struct contribution){builder_archive, sizeof builder, take_calls, &builder},
                 &builder);
    add_up(&builder);
    grouping_sort(&builder.grouping, compare_calls, builder.calls.items);
    list_in_order(&builder);
    tree.names = builder.names;
    grouping_free(&builder.grouping);
    vector_free(&builder.calls);
    return tree;
}

struct call_tree call_tree_of_trace(const struct trace *trace, const int64_t *weights)
{
    struct error error;
    struct catalog catalog = {.trace = trace};
    struct selection selection = selection_of(trace, WHOLE_RUN);
    struct call_source source = {.selection = &selection,
                                 .frames = catalog_find(&catalog, "@name", &error),
                                 .weights = weights ? weights : selection.self_ns};
    struct call_tree tree = call_tree_of(&source, NULL);
    selection_free(&selection);
    catalog_free(&catalog);
    return tree;
}

void call_tree_free(struct call_tree *tree)
{
    vector_free(&tree->calls);
    string_table_free(&tree->names);
}

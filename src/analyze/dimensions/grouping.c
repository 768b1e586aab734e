#include "analyze/dimensions/grouping.h"

struct grouping grouping_start(void)
{
    struct grouping grouping = {0};
    vector_push(&grouping.groups, (struct group){0});
    return grouping;
}

void grouping_free(struct grouping *grouping)
{
    vector_free(&grouping->groups);
    map_free(&grouping->by_key);
    free(grouping->children);
}

struct ordering {
    group_order *order;
    const void *context;
};

static int compare_groups(const void *left, const void *right, void *argument)
{
    const struct ordering *ordering = argument;
    return ordering->order(*(const group_id *)left, *(const group_id *)right, ordering->context);
}

void grouping_sort(struct grouping *grouping, group_order *order, const void *context)
{
    struct group *groups = grouping->groups.items;
    size_t count = grouping->groups.count;
    for (group_id group = 1; group < count; group++)
        groups[groups[group].parent].child_count++;
    for (uint32_t group = 0, end = 0; group < count; group++)
        groups[group].first_child = end += groups[group].child_count;
    grouping->children = memory_zeroed(count, sizeof *grouping->children);
    for (group_id group = 1; group < count; group++)
        grouping->children[--groups[groups[group].parent].first_child] = group;
    VECTOR_EACH(group, &grouping->groups)
        qsort_r(grouping->children + group->first_child, group->child_count, sizeof(group_id),
                compare_groups, &(struct ordering){order, context});
}

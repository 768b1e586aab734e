/* A tree of groups, each of which is one value inside another group. `summary` and `by` go down one
 * level for each dimension, and `flame` one for each ancestor. */
#pragma once

#include "analyze/dimensions/values.h"
#include "base/numbers.h"

/* Of slices' durations, each of which holds those of the slices nested in it. */
struct tally {
    uint64_t slices;
    int64_t sum_ns, min_ns, max_ns;
};

static inline void tally_add(struct tally *tally, struct tally more)
{
    if (!more.slices)
        return;
    tally->min_ns = tally->slices ? min_i64(tally->min_ns, more.min_ns) : more.min_ns;
    tally->max_ns = max_i64(tally->max_ns, more.max_ns);
    tally->sum_ns += more.sum_ns;
    tally->slices += more.slices;
}

static inline struct tally tally_of_one(int64_t duration_ns)
{
    return (struct tally){1, duration_ns, duration_ns, duration_ns};
}

typedef uint32_t group_id; /* a group comes after its parent */

#define ROOT_GROUP 0

struct group {
    group_id parent;
    value_id value;
    uint32_t first_child, child_count; /* in `children`, once sorted */
    uint32_t example;                  /* the caller's: a site or a thread in the group */
    struct tally tally;
};

struct grouping {
    VECTOR(struct group) groups;
    struct map by_key;
    group_id *children;
};

/* Holds the root alone. */
struct grouping grouping_start(void);
void grouping_free(struct grouping *grouping);

/* Adds the group if it is new, which moves the others. */
static inline group_id grouping_child(struct grouping *grouping, group_id parent, value_id value,
                                      uint32_t example)
{
    uint64_t key = (uint64_t)parent << 32 | value;
    group_id group = map_get(&grouping->by_key, key);
    if (!group) {
        group = (group_id)grouping->groups.count;
        vector_push(&grouping->groups,
                    (struct group){.parent = parent, .value = value, .example = example});
        map_put(&grouping->by_key, key, group);
    }
    return group;
}

/* Compares two children of one group, as for qsort. */
typedef int group_order(group_id a, group_id b, const void *context);

/* Once, after the last group has been added. */
void grouping_sort(struct grouping *grouping, group_order *order, const void *context);

/* A view, for VECTOR_EACH. */
struct group_list {
    const group_id *items;
    size_t count;
};

static inline struct group_list grouping_children(const struct grouping *grouping, group_id parent)
{
    const struct group *group = &grouping->groups.items[parent];
    return (struct group_list){grouping->children + group->first_child, group->child_count};
}

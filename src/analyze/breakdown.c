#include "analyze/breakdown.h"

#include "analyze/dimensions/derive.h"

/* What a slice adds to each of its rows. */
struct share {
    thread_id thread;
    bool counts;
    int64_t begin_ns, end_ns, self_ns, critical_ns;
};

static inline struct share share_of(const struct selection *selection, const int64_t *critical,
                                    slice_id slice)
{
    const struct slices *slices = &selection->trace->slices;
    struct extent extent = selection_extent(selection, slice);
    return (struct share){slices->thread[slice],
                          !(slices->flags[slice] & SLICE_CONTINUED),
                          extent.begin,
                          extent.end,
                          selection->self_ns[slice],
                          critical ? critical[slice] : 0};
}

static inline group_id row_for(struct breakdown *breakdown, group_id parent, value_id value)
{
    group_id group = grouping_child(&breakdown->grouping, parent, value, 0);
    if (group == breakdown->rows.count) {
        struct breakdown_row row = {.level = parent ? breakdown->rows.items[parent].level + 1 : 0,
                                    .thread = NO_ID};
        vector_push(&breakdown->rows, row);
    }
    return group;
}

/* A thread's slices arrive in the order of their beginnings, so one time says what is covered. */
static inline void add_share(struct breakdown *breakdown, group_id group, const struct share *share)
{
    struct breakdown_row *row = &breakdown->rows.items[group];
    int64_t from_ns =
        row->thread == share->thread ? max_i64(row->until_ns, share->begin_ns) : share->begin_ns;
    row->thread = share->thread;
    row->until_ns = max_i64(from_ns, share->end_ns);
    row->total_ns += row->until_ns - from_ns;
    row->self_ns += share->self_ns;
    row->critical_ns += share->critical_ns;
    row->count += share->counts;
    tally_add(&breakdown->grouping.groups.items[group].tally,
              tally_of_one(share->end_ns - share->begin_ns));
}

static int64_t sort_key(const struct breakdown *breakdown, group_id group)
{
    const struct breakdown_row *row = &breakdown->rows.items[group];
    const int64_t keys[] = {
        [ORDER_TOTAL] = row->total_ns,
        [ORDER_SELF] = row->self_ns,
        [ORDER_DESC] = row->total_ns - row->self_ns,
        [ORDER_COUNT] = (int64_t)row->count,
        [ORDER_MAX] = breakdown->grouping.groups.items[group].tally.max_ns,
        [ORDER_CRITICAL] = row->critical_ns,
        [ORDER_VALUE] = 0,
    };
    return keys[breakdown->request->order];
}

static int compare_rows(group_id a, group_id b, const void *context)
{
    const struct breakdown *breakdown = context;
    const struct breakdown_request *request = breakdown->request;
    const struct group *groups = breakdown->grouping.groups.items;
    int order = COMPARE(sort_key(breakdown, b), sort_key(breakdown, a));
    size_t level = breakdown->rows.items[a].level;
    return order ? order
                 : values_compare(request->values[level < request->levels ? level : 0],
                                  groups[a].value, groups[b].value);
}

static struct breakdown breakdown_start(const struct breakdown_request *request)
{
    struct breakdown breakdown = {.request = request, .grouping = grouping_start()};
    vector_push(&breakdown.rows, (struct breakdown_row){0});
    return breakdown;
}

struct breakdown breakdown_of(const struct selection *selection,
                              const struct breakdown_request *request)
{
    struct breakdown breakdown = breakdown_start(request);
    VECTOR_EACH(slice, &selection->slices) {
        struct share share = share_of(selection, request->critical, *slice);
        group_id group = ROOT_GROUP;
        for (size_t level = 0; level < request->levels; level++) {
            group = row_for(&breakdown, group, value_at(request->values[level], *slice));
            add_share(&breakdown, group, &share);
        }
    }
    grouping_sort(&breakdown.grouping, compare_rows, &breakdown);
    return breakdown;
}

struct breakdown breakdown_of_calls(const struct selection *selection,
                                    const struct breakdown_request *request)
{
    struct breakdown breakdown = breakdown_start(request);
    value_id *callers = ancestors_values(&selection->trace->slices, request->values[0]);
    VECTOR_EACH(slice, &selection->slices) {
        value_id value = value_at(request->values[0], *slice);
        if (!value)
            continue;
        struct share share = share_of(selection, request->critical, *slice);
        add_share(&breakdown, row_for(&breakdown, ROOT_GROUP, value), &share);
        if (callers[*slice])
            add_share(&breakdown,
                      row_for(&breakdown, row_for(&breakdown, ROOT_GROUP, callers[*slice]), value),
                      &share);
    }
    free(callers);
    grouping_sort(&breakdown.grouping, compare_rows, &breakdown);
    return breakdown;
}

void breakdown_free(struct breakdown *breakdown)
{
    grouping_free(&breakdown->grouping);
    vector_free(&breakdown->rows);
}

#include "analyze/breakdown.h"

#include "analyze/dimensions/derive.h"
#include "model/share.h"

/* What a slice adds to each of its rows. */
struct addend {
    thread_id thread;
    uint32_t rank;
    bool counts;
    int64_t begin_ns, end_ns, self_ns, critical_ns;
};

static inline struct addend addend_of(const struct selection *selection, const int64_t *critical,
                                      slice_id slice)
{
    const struct slices *slices = &selection->trace->slices;
    struct extent extent = selection_extent(selection, slice);
    return (struct addend){slices->thread[slice],
                           spread_rank(selection->trace, slices->thread[slice]),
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
static inline void add_to_row(struct breakdown *breakdown, group_id group,
                              const struct addend *addend)
{
    struct breakdown_row *row = &breakdown->rows.items[group];
    int64_t from_ns =
        row->thread == addend->thread ? max_i64(row->until_ns, addend->begin_ns) : addend->begin_ns;
    row->thread = addend->thread;
    row->until_ns = max_i64(from_ns, addend->end_ns);
    row->total_ns += row->until_ns - from_ns;
    if (addend->rank != NO_ID)
        rank_sums_add(&breakdown->totals, group, addend->rank, row->until_ns - from_ns);
    row->self_ns += addend->self_ns;
    row->critical_ns += addend->critical_ns;
    row->count += addend->counts;
    tally_add(&breakdown->grouping.groups.items[group].tally,
              tally_of_one(addend->end_ns - addend->begin_ns));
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

/* In a breakdown of calls, both levels have the first dimension. */
static const struct values *values_of_level(const struct breakdown_request *request, size_t level)
{
    return request->values[level < request->levels ? level : 0];
}

static int compare_rows(group_id a, group_id b, const void *context)
{
    const struct breakdown *breakdown = context;
    const struct breakdown_request *request = breakdown->request;
    const struct group *groups = breakdown->grouping.groups.items;
    int order = COMPARE(sort_key(breakdown, b), sort_key(breakdown, a));
    return order ? order
                 : values_compare(values_of_level(request, breakdown->rows.items[a].level),
                                  groups[a].value, groups[b].value);
}

static struct breakdown breakdown_start(const struct breakdown_request *request)
{
    struct breakdown breakdown = {.request = request, .grouping = grouping_start()};
    vector_push(&breakdown.rows, (struct breakdown_row){0});
    return breakdown;
}

struct part_row {
    struct group group; /* its value is a text's id plus 1, or NO_VALUE */
    double number;
    struct breakdown_row row;
};

/* One peer's rows, with their values spelt out. */
struct part {
    VECTOR(struct part_row) rows;
    struct string_table texts;
    int64_t profiled_ns;
    uint64_t records;
};

static void part_archive(struct archive *archive, void *structure)
{
    struct part *part = structure;
    archive_value(archive, part);
    archive_vector(archive, &part->rows);
    string_table_archive(archive, &part->texts);
}

static void take_part(void *context, const void *structure, uint32_t peer)
{
    (void)peer;
    struct breakdown *breakdown = context;
    const struct part *part = structure;
    breakdown->profiled_ns += part->profiled_ns;
    breakdown->records += part->records;
    group_id *ours = memory_zeroed(part->rows.count, sizeof *ours);
    for (group_id theirs = 1; theirs < part->rows.count; theirs++) {
        const struct part_row *more = &part->rows.items[theirs];
        /* The catalog's values gain those that only the peer has met. */
        struct values *values =
            (struct values *)values_of_level(breakdown->request, more->row.level);
        value_id value =
            more->group.value
                ? values_add(values, string_text(&part->texts, more->group.value - 1), more->number)
                : NO_VALUE;
        group_id group = ours[theirs] = row_for(breakdown, ours[more->group.parent], value);
        struct breakdown_row *row = &breakdown->rows.items[group];
        row->count += more->row.count;
        row->total_ns += more->row.total_ns;
        row->self_ns += more->row.self_ns;
        spread_add(&row->spread, more->row.spread);
        tally_add(&breakdown->grouping.groups.items[group].tally, more->group.tally);
    }
    free(ours);
}

static void reduce(struct breakdown *breakdown, const struct trace *trace)
{
    struct part part = {.profiled_ns = breakdown->profiled_ns, .records = breakdown->records};
    for (group_id id = 0; id < breakdown->rows.count; id++) {
        struct part_row row = {breakdown->grouping.groups.items[id],
                               .row = breakdown->rows.items[id]};
        const struct values *values = values_of_level(breakdown->request, row.row.level);
        row.number = values->numbers.items[row.group.value];
        if (row.group.value)
            row.group.value = string_intern(&part.texts, value_text(values, row.group.value)) + 1;
        vector_push(&part.rows, row);
    }
    share_reduce(trace, (struct contribution){part_archive, sizeof part, take_part, breakdown},
                 &part);
    part_archive(ARCHIVE_FREEING, &part);
}

static void finish(struct breakdown *breakdown, const struct selection *selection)
{
    breakdown->profiled_ns = selection->profiled_ns;
    breakdown->records = selection->records;
    VECTOR_EACH(sum, &breakdown->totals.sums)
        spread_add(&breakdown->rows.items[sum->group].spread, spread_of_one(sum));
    rank_sums_free(&breakdown->totals);
    if (selection->trace->share)
        reduce(breakdown, selection->trace);
    grouping_sort(&breakdown->grouping, compare_rows, breakdown);
}

struct breakdown breakdown_of(const struct selection *selection,
                              const struct breakdown_request *request)
{
    struct breakdown breakdown = breakdown_start(request);
    VECTOR_EACH(slice, &selection->slices) {
        struct addend addend = addend_of(selection, request->critical, *slice);
        group_id group = ROOT_GROUP;
        for (size_t level = 0; level < request->levels; level++) {
            group = row_for(&breakdown, group, value_at(request->values[level], *slice));
            add_to_row(&breakdown, group, &addend);
        }
    }
    finish(&breakdown, selection);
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
        struct addend addend = addend_of(selection, request->critical, *slice);
        add_to_row(&breakdown, row_for(&breakdown, ROOT_GROUP, value), &addend);
        if (callers[*slice])
            add_to_row(&breakdown,
                       row_for(&breakdown, row_for(&breakdown, ROOT_GROUP, callers[*slice]), value),
                       &addend);
    }
    free(callers);
    finish(&breakdown, selection);
    return breakdown;
}

void breakdown_free(struct breakdown *breakdown)
{
    grouping_free(&breakdown->grouping);
    vector_free(&breakdown->rows);
}

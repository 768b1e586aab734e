/* The tables of `by` and the call tree, against a reference that looks at every nanosecond. */
#include "unit.h"

#include "analyze/breakdown.h"
#include "analyze/call_tree.h"

enum {
    THREADS = 3,
    STEPS = 120,
    LEVELS = 3,
    END_NS = STEPS * 3,
    ABSENT = -1,
};

static const char *const names[LEVELS] = {"a", "b", "c"};

struct sample {
    struct trace trace;
    int values[STEPS][LEVELS];
};

static slice_id add_slice(struct sample *sample, uint64_t *seed)
{
    struct trace *trace = &sample->trace;
    slice_id slice = slices_add(&trace->slices);
    trace->slices.kind[slice] = SLICE_REGION;
    for (int level = 0; level < LEVELS; level++) {
        int value = sample->values[slice][level] = (int)random_below(seed, 4) - (slice > 0);
        if (value == ABSENT)
            continue;
        uint32_t row = dimensions_add(&trace->dimensions);
        trace->dimensions.slice[row] = slice;
        trace->dimensions.name[row] = string_intern(&trace->strings, names[level]);
        trace->dimensions.kind[row] = DIMENSION_INTEGER;
        trace->dimensions.value[row].integer = value;
    }
    return slice;
}

/* A thread's outermost slices take any earlier slice as their logical parent, as tasks do. */
static void make_sample(struct sample *sample, uint64_t *seed)
{
    trace_init(&sample->trace);
    struct slices *slices = &sample->trace.slices;
    slice_id open[THREADS][STEPS];
    uint32_t depth[THREADS] = {0};
    int64_t now_ns[THREADS] = {0};
    vector_cover(&sample->trace.threads, THREADS - 1);
    for (int step = 0; step < STEPS; step++) {
        thread_id thread = random_below(seed, THREADS);
        now_ns[thread] += random_below(seed, 4);
        if (depth[thread] && random_below(seed, 5) < 2) {
            slice_id slice = open[thread][--depth[thread]];
            slices->duration_ns[slice] = now_ns[thread] - slices->begin_ns[slice];
            continue;
        }
        slice_id slice = add_slice(sample, seed);
        slices->thread[slice] = thread;
        slices->begin_ns[slice] = now_ns[thread];
        slices->duration_ns[slice] = END_NS - now_ns[thread];
        slices->parent[slice] =
            depth[thread] ? open[thread][depth[thread] - 1] : random_below(seed, slice + 1) - 1;
        slices->depth[slice] = depth[thread];
        open[thread][depth[thread]++] = slice;
    }
}

static bool covers(const struct slices *slices, slice_id slice, thread_id thread, int64_t ns)
{
    return slices->thread[slice] == thread && ns >= slices->begin_ns[slice] &&
           ns < slices->begin_ns[slice] + slices->duration_ns[slice];
}

static struct breakdown_row slow_row(const struct slices *slices, const bool *is_member,
                                     struct window window)
{
    struct breakdown_row row = {0};
    for (slice_id slice = 0; slice < slices->count; slice++) {
        int64_t begin_ns = slices->begin_ns[slice];
        int64_t end_ns = begin_ns + slices->duration_ns[slice];
        row.count += is_member[slice] &&
                     (begin_ns == end_ns ? begin_ns >= window.from_ns && begin_ns <= window.to_ns
                                         : begin_ns < window.to_ns && end_ns > window.from_ns);
    }
    for (thread_id thread = 0; thread < THREADS; thread++)
        for (int64_t ns = window.from_ns; ns < window.to_ns; ns++) {
            bool any = false;
            bool innermost = false;
            for (slice_id slice = 0; slice < slices->count; slice++)
                if (covers(slices, slice, thread, ns))
                    any |= innermost = is_member[slice];
            row.total_ns += any;
            row.self_ns += innermost;
        }
    return row;
}

static bool has_value(const struct sample *sample, slice_id slice, size_t level, const char *text)
{
    return sample->values[slice][level] ==
           (strcmp(text, NO_VALUE_TEXT) == 0 ? ABSENT : *text - '0');
}

static void check_rows(const struct sample *sample, const struct breakdown *breakdown,
                       struct window window, size_t level, group_id parent, const bool *in_parent)
{
    const struct slices *slices = &sample->trace.slices;
    struct group_list rows = grouping_children(&breakdown->grouping, parent);
    uint64_t count = 0;
    int64_t last_total_ns = INT64_MAX;
    VECTOR_EACH(group, &rows) {
        const char *text = value_text(breakdown->request->values[level],
                                      breakdown->grouping.groups.items[*group].value);
        bool is_member[STEPS];
        for (slice_id slice = 0; slice < slices->count; slice++)
            is_member[slice] = in_parent[slice] && has_value(sample, slice, level, text);
        struct breakdown_row expected = slow_row(slices, is_member, window);
        const struct breakdown_row *row = &breakdown->rows.items[*group];
        assert_int_equal(row->count, expected.count);
        assert_int_equal(row->total_ns, expected.total_ns);
        assert_int_equal(row->self_ns, expected.self_ns);
        assert_true(row->total_ns <= last_total_ns);
        last_total_ns = row->total_ns;
        count += row->count;
        if (level + 1 < LEVELS)
            check_rows(sample, breakdown, window, level + 1, *group, is_member);
    }
    assert_int_equal(count, slow_row(slices, in_parent, window).count);
}

TEST(random_trees_agree_with_the_slow_tables)
{
    for (uint64_t round = 0, seed = 1; round < 40; round++) {
        struct sample sample;
        make_sample(&sample, &seed);
        struct window window = {round % 2 ? random_below(&seed, 30) : 0,
                                round % 2 ? 40 + random_below(&seed, 30) : END_NS, NO_ID, NO_ID};
        struct catalog catalog = {.trace = &sample.trace};
        struct selection selection = selection_of(&sample.trace, window);
        struct error error;
        if (round % 3 == 0)
            assert_true(selection_narrow(&selection, &catalog, "b!=1", &error));
        bool is_selected[STEPS];
        for (slice_id slice = 0; slice < sample.trace.slices.count; slice++)
            is_selected[slice] = round % 3 || sample.values[slice][1] != 1;

        struct breakdown_request request = {.levels = LEVELS};
        for (int level = 0; level < LEVELS; level++)
            request.values[level] = catalog_find(&catalog, names[level], &error);
        struct breakdown breakdown = breakdown_of(&selection, &request);
        check_rows(&sample, &breakdown, window, 0, ROOT_GROUP, is_selected);
        breakdown_free(&breakdown);
        selection_free(&selection);
        catalog_free(&catalog);
        trace_free(&sample.trace);
    }
}

/* Whether the slice's chain of values is the call's, and its thread the one at the top. */
static bool belongs_to(const struct sample *sample, slice_id slice, const struct call_tree *tree,
                       const struct call *call)
{
    const struct slices *slices = &sample->trace.slices;
    thread_id thread = slices->thread[slice];
    call = strcmp(call->name, NO_VALUE_TEXT) == 0 ? &tree->calls.items[call->parent] : call;
    for (; slice != NO_ID; slice = slices->parent[slice]) {
        if (sample->values[slice][0] == ABSENT)
            continue;
        if (call->depth < 2 || !has_value(sample, slice, 0, call->name))
            return false;
        call = &tree->calls.items[call->parent];
    }
    return call->depth == 1 && (thread_id)(*call->name - '0') == thread;
}

TEST(random_trees_agree_with_the_slow_call_tree)
{
    for (uint64_t round = 0, seed = 2; round < 20; round++) {
        struct sample sample;
        make_sample(&sample, &seed);
        const struct slices *slices = &sample.trace.slices;
        struct catalog catalog = {.trace = &sample.trace};
        struct selection selection = selection_of(&sample.trace, WHOLE_RUN);
        struct error error;
        struct call_source source = {&selection,
                                     catalog_find(&catalog, "a", &error),
                                     catalog_find(&catalog, "thread", &error),
                                     selection.self_ns,
                                     0,
                                     false};
        struct call_tree tree = call_tree_of(&source, NULL);
        assert_int_equal(tree.calls.items[0].total, selection.profiled_ns);
        VECTOR_EACH(call, &tree.calls) {
            bool is_member[STEPS];
            for (slice_id slice = 0; slice < slices->count; slice++)
                is_member[slice] = call->depth > 1 && belongs_to(&sample, slice, &tree, call);
            assert_int_equal(
                call->self,
                slow_row(slices, is_member, (struct window){0, END_NS, NO_ID, NO_ID}).self_ns);
            int64_t total = call->self;
            for (const struct call *child = call + 1; child < tree.calls.items + tree.calls.count;
                 child++)
                total += &tree.calls.items[child->parent] == call ? child->total : 0;
            assert_int_equal(call->total, total);
        }
        call_tree_free(&tree);
        selection_free(&selection);
        catalog_free(&catalog);
        trace_free(&sample.trace);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_trees_agree_with_the_slow_tables),
        cmocka_unit_test(random_trees_agree_with_the_slow_call_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

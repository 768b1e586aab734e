/* Each query of the index, against a twin that looks at every slice. */
#include "serve/index/census.h"
#include "serve/index/queries.h"
#include "serve/index/timeline.h"
#include "serve/index/totals.h"
#include "unit.h"

#include <math.h>

enum {
    SEEDS = 24,
    WINDOWS = 12,
    THREADS = 3,
    MOST_SITES = 300,
};

struct sample {
    uint64_t seed;
    struct trace trace;
    struct timeline timeline;
    const struct interval_index *index;
};

static void add_slice(struct sample *sample, thread_id thread, int64_t *now_ns)
{
    uint64_t *seed = &sample->seed;
    struct slices *slices = &sample->trace.slices;
    slice_id slice = slices_add(slices);
    *now_ns += random_below(seed, 50) ? random_below(seed, 3) : random_below(seed, 5000);
    slices->begin_ns[slice] = *now_ns;
    slices->duration_ns[slice] = random_below(seed, random_below(seed, 100) ? 8 : 3000);
    slices->thread[slice] = thread;
    slices->site[slice] = random_below(seed, (uint32_t)sample->trace.sites.count);
    slices->depth[slice] = !random_below(seed, 10);
    slices->kind[slice] = random_below(seed, 200) ? SLICE_TASK : SLICE_WITHDRAWN;
    sample->trace.elapsed_ns =
        max_i64(sample->trace.elapsed_ns, *now_ns + slices->duration_ns[slice]);
    /* The others overlap what follows. */
    if (random_below(seed, 20))
        *now_ns += slices->duration_ns[slice];
}

static void make_sample(struct sample *sample, uint64_t seed)
{
    *sample = (struct sample){.seed = seed, .index = &sample->timeline.slices};
    trace_init(&sample->trace);
    vector_cover(&sample->trace.sites, seed % 2 ? MOST_SITES - 1 : 3);
    vector_cover(&sample->trace.threads, THREADS - 1);
    int64_t now_ns[THREADS] = {0};
    for (uint32_t left = 1 + random_below(&sample->seed, seed % 3 ? 30000 : 40); left; left--) {
        thread_id thread = random_below(&sample->seed, THREADS);
        add_slice(sample, thread, &now_ns[thread]);
    }
    sample->timeline = timeline_of(&sample->trace);
}

static struct period random_window(struct sample *sample)
{
    uint32_t end_ns = (uint32_t)sample->trace.elapsed_ns + 1;
    int64_t from_ns = (int64_t)random_below(&sample->seed, end_ns / 2 + 10) - 10;
    return (struct period){from_ns, from_ns + (end_ns >> random_below(&sample->seed, 12))};
}

/* The row's slices in the window; all rows' if it is NO_ID. */
static id_vector slowly_touching(const struct sample *sample, uint32_t row, struct period window)
{
    const struct slices *slices = &sample->trace.slices;
    id_vector found = {0};
    for (slice_id slice = 0; slice < slices->count; slice++) {
        int64_t inside_ns =
            min_i64(slices->begin_ns[slice] + slices->duration_ns[slice], window.to_ns) -
            max_i64(slices->begin_ns[slice], window.from_ns);
        bool straddles_instant =
            !inside_ns && slices->begin_ns[slice] < window.to_ns &&
            slices->begin_ns[slice] + slices->duration_ns[slice] > window.from_ns;
        if (slices->kind[slice] != SLICE_WITHDRAWN &&
            (row == NO_ID || sample->timeline.rows.by_slice.items[slice] == row) &&
            (inside_ns > 0 || straddles_instant || (!inside_ns && !slices->duration_ns[slice])))
            vector_push(&found, slice);
    }
    return found;
}

typedef void check_function(struct sample *sample, uint32_t row, struct period window,
                            const id_vector *expected);

static void for_many_windows(check_function *check, bool by_row)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct sample sample;
        make_sample(&sample, seed);
        for (int turn = 0; turn < WINDOWS; turn++) {
            /* Most slices are in a thread's first row. */
            uint32_t row =
                turn % 2 ? sample.timeline.rows.by_thread.items[turn % THREADS]
                         : random_below(&sample.seed, (uint32_t)sample.timeline.rows.rows.count);
            struct period window = random_window(&sample);
            id_vector expected = slowly_touching(&sample, by_row ? row : NO_ID, window);
            check(&sample, row, window, &expected);
            vector_free(&expected);
        }
        timeline_archive(ARCHIVE_FREEING, &sample.timeline);
        trace_free(&sample.trace);
    }
}

static void check_clusters(struct sample *sample, uint32_t row, struct period window,
                           const id_vector *expected)
{
    const struct slices *slices = &sample->trace.slices;
    int64_t width = 1 + random_below(&sample->seed, 200);
    int64_t bucket_ns = (window.to_ns - window.from_ns) / width + 1;
    cluster_vector clusters = {0};
    index_clusters(sample->index, index_touching(sample->index, row, window), window.from_ns,
                   bucket_ns, &clusters);
    assert_true(clusters.count <= 2 * (size_t)width + 3);
    size_t next = 0;
    int64_t end_ns = INT64_MIN;
    VECTOR_EACH(cluster, &clusters) {
        size_t count = cluster->places.end - cluster->places.begin;
        assert_true(next + count <= expected->count);
        assert_int_equal(cluster->run.begin_ns, slices->begin_ns[expected->items[next]]);
        int64_t busy_ns = 0, longest_ns = 0;
        for (size_t i = 0; i < count; i++) {
            slice_id slice = expected->items[next++];
            assert_true(slices->begin_ns[slice] >= end_ns);
            end_ns = slices->begin_ns[slice] + slices->duration_ns[slice];
            busy_ns += slices->duration_ns[slice];
            longest_ns = max_i64(longest_ns, slices->duration_ns[slice]);
        }
        assert_int_equal(cluster->run.end_ns, end_ns);
        assert_int_equal(cluster->run.busy_ns, busy_ns);
        assert_int_equal(slices->duration_ns[cluster->run.longest], longest_ns);
        assert_int_equal(slices->site[cluster->run.longest], cluster->run.longest_key);
        assert_true(count == 1 ||
                    (longest_ns <= bucket_ns && end_ns - cluster->run.begin_ns <= 2 * bucket_ns));
    }
    assert_int_equal(next, expected->count);
    vector_free(&clusters);
}

TEST(clusters_hold_each_slice_once_and_follow_the_buckets)
{
    for_many_windows(check_clusters, true);
}

static void check_totals(struct sample *sample, uint32_t row, struct period window,
                         const id_vector *expected)
{
    const struct slices *slices = &sample->trace.slices;
    struct key_total slow[MOST_SITES] = {0};
    VECTOR_EACH(slice, expected) {
        slow[slices->site[*slice]].count++;
        slow[slices->site[*slice]].total_ns +=
            min_i64(slices->begin_ns[*slice] + slices->duration_ns[*slice], window.to_ns) -
            max_i64(slices->begin_ns[*slice], window.from_ns);
    }
    struct totals totals = totals_start(MOST_SITES);
    totals_add_period(&totals, sample->index, row, window);
    int64_t largest_ns = 0;
    for (site_id site = 0; site < MOST_SITES; site++) {
        assert_int_equal(totals.by_key.items[site].count, slow[site].count);
        assert_int_equal(totals.by_key.items[site].total_ns, slow[site].total_ns);
        largest_ns = max_i64(largest_ns, slow[site].total_ns);
    }
    totals_keep_largest(&totals, 2);
    assert_true(totals.keys.count <= 2);
    assert_int_equal(totals.keys.count ? slow[totals.keys.items[0]].total_ns : 0, largest_ns);
    totals_free(&totals);
}

TEST(totals_are_cut_to_the_window)
{
    for_many_windows(check_totals, true);
}

static void check_search(struct sample *sample, uint32_t row, struct period window,
                         const id_vector *expected)
{
    bool wanted[MOST_SITES] = {0};
    wanted[random_below(&sample->seed, (uint32_t)sample->trace.sites.count + 1) % MOST_SITES] =
        true;
    slice_id slow[2] = {NO_ID, NO_ID};
    VECTOR_EACH(slice, expected) {
        if (wanted[sample->trace.slices.site[*slice]]) {
            slow[false] = slow[false] == NO_ID ? *slice : slow[false];
            slow[true] = *slice;
        }
    }
    struct places places = index_touching(sample->index, row, window);
    for (int backwards = 0; backwards < 2; backwards++) {
        size_t place = index_find(sample->index, places, wanted, backwards);
        assert_int_equal(place < places.end ? sample->index->ids.items[place] : NO_ID,
                         slow[backwards]);
    }
}

TEST(search_finds_the_first_and_the_last_match)
{
    for_many_windows(check_search, true);
}

static void check_ranking(struct sample *sample, uint32_t row, struct period window,
                          const id_vector *expected)
{
    const int64_t *duration_ns = sample->trace.slices.duration_ns;
    id_vector rows = {0};
    for (row = 0; row < sample->timeline.rows.rows.count; row++)
        vector_push(&rows, row);
    size_t most = 1 + random_below(&sample->seed, 300);
    id_vector longest = index_longest(sample->index, &rows, window, most);
    assert_int_equal(longest.count, min_i64((int64_t)most, (int64_t)expected->count));

    bool *is_ranked = memory_zeroed(sample->trace.slices.count, sizeof(bool));
    int64_t last_ns = INT64_MAX;
    VECTOR_EACH(slice, &longest) {
        assert_true(duration_ns[*slice] <= last_ns);
        last_ns = duration_ns[*slice];
        is_ranked[*slice] = true;
    }
    size_t ranked = 0;
    VECTOR_EACH(slice, expected) {
        assert_true(is_ranked[*slice] || duration_ns[*slice] <= last_ns);
        ranked += is_ranked[*slice];
    }
    assert_int_equal(ranked, longest.count);
    free(is_ranked);
    vector_free(&longest);
    vector_free(&rows);
}

TEST(ranking_leaves_out_nothing_longer)
{
    for_many_windows(check_ranking, false);
}

TEST(a_census_is_exact_over_whole_cells)
{
    enum {
        END_NS = 100000007,
        INTERVALS = 200
    };
    uint64_t seed = 1;
    struct period intervals[INTERVALS];
    struct census census = census_start(END_NS, INTERVALS);
    for (int i = 0; i < INTERVALS; i++) {
        int64_t begin_ns = random_below(&seed, END_NS);
        intervals[i] =
            (struct period){begin_ns, begin_ns + random_below(&seed, i % 2 ? END_NS : 500)};
        census_add(&census, intervals[i].from_ns, intervals[i].to_ns);
    }
    census_finish(&census);
    for (int turn = 0; turn < 100; turn++) {
        int64_t from_ns = (int64_t)random_below(&seed, END_NS) >> census.cell_bits
                                                                      << census.cell_bits;
        int64_t to_ns = min_i64(from_ns + (INT64_C(1) << (census.cell_bits + turn % 20)), END_NS);
        int64_t open_ns = 0;
        for (int i = 0; i < INTERVALS; i++)
            open_ns += max_i64(
                min_i64(intervals[i].to_ns, to_ns) - max_i64(intervals[i].from_ns, from_ns), 0);
        assert_true(fabs(census_mean(&census, (struct period){from_ns, to_ns}) -
                         ratio(open_ns, to_ns - from_ns)) < 1e-9);
    }
    assert_true(isnan(census_mean(&census, (struct period){END_NS, END_NS + 5})));
    census_archive(ARCHIVE_FREEING, &census);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clusters_hold_each_slice_once_and_follow_the_buckets),
        cmocka_unit_test(totals_are_cut_to_the_window),
        cmocka_unit_test(search_finds_the_first_and_the_last_match),
        cmocka_unit_test(ranking_leaves_out_nothing_longer),
        cmocka_unit_test(a_census_is_exact_over_whole_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

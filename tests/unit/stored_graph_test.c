#include "analyze/parallelism.h"
#include "model/graph_store.h"
#include "tangle.h"
#include "unit.h"

enum {
    SEEDS = 300
};

static struct parallelism_profile folded(uint64_t seed)
{
    struct graph_sink *fold = parallelism_start();
    tangle_feed(seed, TANGLE_DIVISIONS, fold);
    return parallelism_finish(fold);
}

TEST(a_stored_graph_folds_to_the_same_profile)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct parallelism_profile direct = folded(seed);
        struct graph graph = tangle_graph(seed, TANGLE_DIVISIONS);
        struct graph_sink *fold = parallelism_start();
        graph_feed(&graph, graph.strands.cost, fold);
        struct parallelism_profile stored = parallelism_finish(fold);

        assert_int_equal(stored.firm_span, direct.firm_span);
        assert_int_equal(stored.sites.count, direct.sites.count);
        for (size_t i = 0; i < direct.sites.count; i++) {
            assert_int_equal(stored.sites.items[i].tasks, direct.sites.items[i].tasks);
            assert_int_equal(stored.sites.items[i].work, direct.sites.items[i].work);
            assert_int_equal(stored.sites.items[i].span, direct.sites.items[i].span);
            assert_int_equal(stored.sites.items[i].critical, direct.sites.items[i].critical);
        }
        parallelism_free(&direct);
        parallelism_free(&stored);
        graph_free(&graph);
    }
}

TEST(the_critical_path_adds_up_to_the_span)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct parallelism_profile profile = folded(seed);
        struct graph graph = tangle_graph(seed, TANGLE_DIVISIONS);
        strand_vector path = graph_critical_path(&graph, graph.strands.cost);
        int64_t by_site[TANGLE_SITES] = {0};
        VECTOR_EACH(strand, &path)
            by_site[graph_stretch(&graph, *strand)->site] += graph.strands.cost[*strand];
        int64_t total = 0;
        VECTOR_EACH(row, &profile.sites) {
            assert_int_equal(by_site[row->site], row->critical);
            total += by_site[row->site];
        }
        assert_int_equal(total, profile.span);
        vector_free(&path);
        parallelism_free(&profile);
        graph_free(&graph);
    }
}

TEST(a_barrier_takes_two_edges_for_each_member)
{
    enum {
        MEMBERS = 100,
        BARRIER = MEMBERS + 1
    };
    struct graph_sink *sink = graph_store_start();
    for (task_handle task = 1; task <= MEMBERS; task++) {
        sink->task_created(sink, &(struct new_task){.handle = task});
        sink->strand(sink, &(struct strand){.task = task, .cost = 1}, task);
        sink->absorb(sink, BARRIER, task);
    }
    for (task_handle task = 1; task <= MEMBERS; task++) {
        sink->follow(sink, task, BARRIER);
        sink->strand(sink, &(struct strand){.task = task, .cost = 1}, task);
    }
    struct graph graph = graph_store_finish(sink);
    assert_int_equal(graph.predecessors.count, 2 * MEMBERS);
    assert_true(graph_is_junction(&graph, MEMBERS));
    graph_free(&graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stored_graph_folds_to_the_same_profile),
        cmocka_unit_test(the_critical_path_adds_up_to_the_span),
        cmocka_unit_test(a_barrier_takes_two_edges_for_each_member),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

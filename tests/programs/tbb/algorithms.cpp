/* Loops, pipelines and flow graphs, and oneTBB beside OpenMP. */
#include "scenarios.h"

#include <algorithm>
#include <atomic>
#include <list>
#include <stdexcept>
#include <tbb/flow_graph.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/parallel_reduce.h>
#include <tbb/parallel_scan.h>
#include <tbb/parallel_sort.h>
#include <tbb/task_group.h>
#include <thread>
#include <vector>

using range = tbb::blocked_range<int>;
using tbb::filter_mode;
namespace flow = tbb::flow;

static const tbb::simple_partitioner simple;

static void simple_loop()
{
    auto step = [](int) { work(10); };
    tbb::parallel_for(0, 64, step, simple); // simple loop
    work(1);
}

static void default_loop()
{
    work(1);
    tbb::parallel_for(0, 1024, [](int) { spend(1); }); // default loop
}

static void static_loop()
{
    work(1);
    tbb::parallel_for(
        0, 1024, [](int) { spend(1); }, tbb::static_partitioner());
}

static void nested_loops()
{
    tbb::task_group_context context;
    auto row = [&](int) {
        auto cell = [](int) { work(5); };
        tbb::parallel_for(0, 4, cell, simple, context); // inner loop
        work(2);
    };
    tbb::parallel_for(0, 4, row, simple, context); // outer loop
}

static void reduce()
{
    auto leaf = [](const range &part, int sum) { return work(10), sum + part.begin(); };
    require(tbb::parallel_reduce(range(0, 64), 0, leaf, std::plus<int>(), simple) == 2016);
    work(1);
}

/* The heavy leaf takes no real time, so it is seldom the last to get to a join. */
static void reduce_with_joins()
{
    auto leaf = [](const range &part, int sum) {
        part.begin() ? work(10) : spend(100);
        return sum + 1;
    };
    auto join = [](int left, int right) { return work(3), left + right; };
    require(tbb::parallel_deterministic_reduce(range(0, 64), 0, leaf, join) == 64);
}

/* Only the final pass costs anything: how much is scanned twice depends on the stealing. */
static void scan()
{
    auto leaf = [](const range &part, int sum, bool is_final) {
        work(is_final ? int(part.size()) : 0);
        return sum + int(part.size());
    };
    require(tbb::parallel_scan(range(0, 16), 0, leaf, std::plus<int>(), simple) == 16); // scan
    work(1);
}

static void for_each_in_list()
{
    std::list<int> items(16, 10);
    tbb::parallel_for_each(items, [](int ms) { work(ms); }); // list
    work(1);
}

static void for_each_with_feeder()
{
    std::vector<int> items{3};
    tbb::parallel_for_each(items, [](int depth, tbb::feeder<int> &feeder) { // feeder
        work(2);
        for (int i = 0; depth && i < 2; i++)
            feeder.add(depth - 1);
    });
    work(1);
}

static void sort()
{
    std::vector<unsigned> items(4000);
    for (unsigned i = 0; i < items.size(); i++)
        items[i] = i * 2654435761u;
    std::atomic<int> comparisons{0};
    auto less = [&](unsigned a, unsigned b) { return comparisons++, spend(1), a < b; };
    tbb::parallel_sort(items, less); // sort
    require(std::is_sorted(items.begin(), items.end()));
    printf("%d\n", comparisons.load());
}

static void run_pipeline(int tokens, int failing_item)
{
    int next = 0, last = 0;
    auto read = [&](tbb::flow_control &control) {
        next == 8 ? control.stop() : work(1);
        return ++next;
    };
    auto change = [=](int item) {
        work(20);
        return item == failing_item ? throw std::runtime_error("thrown") : item;
    };
    auto write = [&](int item) { work(5), require(item == ++last); };
    auto stages = tbb::make_filter<void, int>(filter_mode::serial_in_order, read) &
                  (tbb::make_filter<int, int>(filter_mode::parallel, change) &
                   tbb::make_filter<int, void>(filter_mode::serial_in_order, write));
    tbb::parallel_pipeline(tokens, stages); // pipeline
}

static void pipeline()
{
    run_pipeline(100, 0);
    run_pipeline(100, 0);
}

static void pipeline_of_two_tokens()
{
    run_pipeline(2, 0);
}

static void pipeline_out_of_turn()
{
    int next = 0;
    auto read = [&](tbb::flow_control &control) {
        next == 2 ? control.stop() : spend(1);
        return next++;
    };
    auto change = [](int item) {
        for (int i = 0; !item && i < 50; i++)
            work(0);
        return spend(item ? 90 : 2), item;
    };
    tbb::parallel_pipeline(
        4, tbb::make_filter<void, int>(filter_mode::serial_in_order, read) &
               tbb::make_filter<int, int>(filter_mode::parallel, change) &
               tbb::make_filter<int, void>(filter_mode::serial_in_order, [](int) { spend(5); }));
}

static void pipeline_that_throws()
{
    try {
        run_pipeline(1, 2);
    } catch (const std::runtime_error &) {
        work(3);
    }
}

struct first_step {
    int operator()(int ms) const // first node
    {
        return work(ms), ms;
    }
};

static void graph_fan_out()
{
    flow::graph graph;
    flow::function_node<int, int> first(graph, flow::unlimited, first_step());
    flow::function_node<int> second(graph, flow::unlimited, [](int) { work(7); }); // second node
    flow::function_node<int> urgent(
        graph, flow::unlimited, [](int) { work(2); }, flow::node_priority_t(1));
    flow::make_edge(first, second);
    flow::make_edge(first, urgent);
    for (int ms = 1; ms <= 4; ms++)
        first.try_put(ms);
    graph.wait_for_all();
    work(1);
}

static void graph_diamond()
{
    flow::graph graph;
    auto costing = [](int ms) { return [ms](flow::continue_msg) { work(ms); }; };
    flow::continue_node<flow::continue_msg> top(graph, costing(1)), left(graph, costing(50)),
        right(graph, costing(50)), bottom(graph, costing(10));
    flow::make_edge(top, left);
    flow::make_edge(top, right);
    flow::make_edge(left, bottom);
    flow::make_edge(right, bottom);
    top.try_put({});
    graph.wait_for_all();
}

static void beside_openmp()
{
    tbb::task_group group;
    group.run([] {
#pragma omp parallel num_threads(2)
        work(10);
        work(1);
    });
    group.wait();
#pragma omp parallel num_threads(2)
    {
#pragma omp master
        tbb::parallel_for(
            0, 4, [](int) { work(5); }, simple);
        work(2);
    }
}

static void from_two_threads()
{
    auto step = [](int) { work(5); };
    work(1);
    std::thread other([&] {
        tbb::parallel_for(0, 4, step, simple); // in a thread
        work(3);
    });
    tbb::parallel_for(0, 4, step, simple);
    other.join();
    work(2);
}

int main(int argc, char **argv)
{
    return run_scenario(CHOOSE(argc, argv, NAMED(nothing), NAMED(simple_loop), NAMED(default_loop),
                               NAMED(static_loop), NAMED(nested_loops), NAMED(reduce),
                               NAMED(reduce_with_joins), NAMED(scan), NAMED(for_each_in_list),
                               NAMED(for_each_with_feeder), NAMED(sort), NAMED(pipeline),
                               NAMED(pipeline_of_two_tokens), NAMED(pipeline_out_of_turn),
                               NAMED(pipeline_that_throws), NAMED(graph_fan_out),
                               NAMED(graph_diamond), NAMED(beside_openmp), NAMED(from_two_threads)),
                        argv[2]);
}

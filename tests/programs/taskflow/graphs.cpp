// Each scenario gets an executor of argv[2] workers. main() spends 1 before it and 1 after.
#include "scenario.h"
#include "virtual_clock.h"

#include <taskflow/taskflow.hpp>

#include <taskflow/algorithm/for_each.hpp>
#include <taskflow/algorithm/pipeline.hpp>

static tf::Executor *executor;

static auto spending(int ms)
{
    return [ms] { spend(ms); };
}

static void add_diamond(tf::FlowBuilder &flow)
{
    auto [top, left, right, bottom] =
        flow.emplace(spending(1), spending(10), spending(20), spending(2));
    top.precede(left, right);
    bottom.succeed(left, right);
}

static void run_between(tf::Taskflow &flow, tf::Task middle)
{
    flow.emplace(spending(3)).precede(middle);
    flow.emplace(spending(4)).succeed(middle);
    executor->run(flow).wait();
}

static void diamond()
{
    tf::Taskflow flow;
    add_diamond(flow);
    executor->run(flow).wait();
}

static void main_works_meanwhile()
{
    tf::Taskflow flow;
    add_diamond(flow);
    std::future<void> done = executor->run(flow);
    spend(5);
    // The wait must be an edge although it never blocks.
    while (executor->num_topologies())
        continue;
    done.get();
}

static void repeated()
{
    tf::Taskflow flow;
    add_diamond(flow);
    executor->run_n(flow, 100).wait();
}

static void queued()
{
    tf::Taskflow flow;
    add_diamond(flow);
    executor->run(flow);
    executor->run(flow);
    spend(100);
    executor->run(flow);
    executor->wait_for_all();
}

static void moved()
{
    tf::Taskflow flow;
    add_diamond(flow);
    executor->run(std::move(flow));
    executor->wait_for_all();
}

static void placeholder()
{
    tf::Taskflow flow;
    run_between(flow, flow.placeholder());
}

static void subflow()
{
    tf::Taskflow flow;
    run_between(flow, flow.emplace([](tf::Subflow &inner) {
        add_diamond(inner);
        spend(5);
    }));
}

static void spawn_tree(tf::Subflow &flow, int depth)
{
    spend(1);
    if (!depth)
        return;
    for (int i = 0; i < 2; i++)
        flow.emplace([depth](tf::Subflow &inner) { spawn_tree(inner, depth - 1); });
    flow.join();
    spend(2);
}

static void joined_subflows()
{
    tf::Taskflow flow;
    flow.emplace([](tf::Subflow &inner) { spawn_tree(inner, 6); });
    executor->run(flow).wait();
}

static void modules()
{
    tf::Taskflow inner, middle, outer;
    add_diamond(inner);
    middle.composed_of(inner).precede(middle.emplace(spending(5)));
    run_between(outer, outer.composed_of(middle));
}

static void condition_loop()
{
    tf::Taskflow flow;
    int turns = 0;
    auto [first, body, test, taken, skipped] = flow.emplace(
        spending(1), spending(2),
        [&] {
            spend(1);
            return ++turns < 100 ? 0 : 2;
        },
        spending(5), spending(1000));
    first.precede(body);
    body.precede(test);
    test.precede(body, skipped, taken);
    executor->run(flow).wait();
}

static void multi_condition()
{
    tf::Taskflow flow;
    auto choice = flow.emplace([] {
        spend(1);
        return tf::SmallVector<int>{0, 2};
    });
    choice.precede(flow.emplace(spending(5)), flow.emplace(spending(1000)),
                   flow.emplace(spending(7)));
    executor->run(flow).wait();
}

static void join_all(tf::Runtime &runtime)
{
#if TF_VERSION < 300700
    runtime.join();
#else
    runtime.corun_all();
#endif
}

static void runtime_joins()
{
    tf::Taskflow flow;
    run_between(flow, flow.emplace([](tf::Runtime &runtime) {
        for (int i = 0; i < 3; i++) {
            spend(1);
            runtime.silent_async(spending(10));
        }
        join_all(runtime);
        spend(2);
    }));
}

static void runtime_leaves_children()
{
    tf::Taskflow flow;
    run_between(flow, flow.emplace([](tf::Runtime &runtime) {
        runtime.silent_async(spending(10));
        spend(2);
    }));
}

static void runtime_schedules()
{
    tf::Taskflow flow;
    tf::Task target = flow.emplace(spending(10));
    tf::Task scheduler = flow.emplace([&](tf::Runtime &runtime) {
        spend(2);
        runtime.schedule(target);
        spend(3);
    });
    flow.emplace([] { return 0; }).precede(scheduler, target);
    executor->run(flow).wait();
}

static void corun()
{
    tf::Taskflow inner, outer;
    add_diamond(inner);
    run_between(outer, outer.emplace([&] {
        spend(1);
        executor->corun(inner);
        spend(1);
    }));
}

static void asyncs()
{
    for (int i = 0; i < 100; i++)
        executor->silent_async(spending(2));
    auto result = executor->async([] {
        spend(10);
        executor->silent_async(spending(20));
        return 7;
    });
    require(result.get() == 7);
    spend(5);
    executor->wait_for_all();
}

static void dependent_asyncs()
{
    tf::AsyncTask early = executor->silent_dependent_async(spending(30));
    while (executor->num_topologies())
        continue;
    tf::AsyncTask left = executor->silent_dependent_async(spending(10), early);
    tf::AsyncTask right = executor->silent_dependent_async(spending(20));
    executor->dependent_async(spending(2), left, right).second.get();
    executor->wait_for_all();
}

static void semaphore()
{
#if TF_VERSION / 100 != 3008
    tf::Taskflow flow;
    tf::Semaphore one(1);
    tf::Task first = flow.emplace(spending(3));
    for (int i = 0; i < 20; i++)
        flow.emplace(spending(2)).acquire(one).release(one).succeed(first);
    executor->run(flow).wait();
#endif
}

static void exception()
{
    tf::Taskflow flow;
    flow.emplace([] {
            spend(2);
            throw 7;
        })
        .precede(flow.emplace(spending(1000)));
    try {
        executor->run(flow).get();
    } catch (int) {
        spend(3);
    }
}

static void task_group()
{
#if TF_VERSION >= 400000
    executor->silent_async([] {
        tf::TaskGroup first = executor->task_group(), second = executor->task_group();
        first.silent_async(spending(5));
        second.silent_async(spending(20));
        first.corun();
        spend(10);
        second.corun();
        spend(1);
    });
    executor->wait_for_all();
#endif
}

static void detached()
{
#if TF_VERSION < 301000
    tf::Taskflow flow;
    run_between(flow, flow.emplace([](tf::Subflow &inner) {
        spend(5);
        add_diamond(inner);
        inner.detach();
    }));
#endif
}

static void loop()
{
    tf::Taskflow flow;
    flow.for_each_index(0, 100, 1, [](int) { spend(1); }).name("cells");
    executor->run(flow).wait();
}

static void pipeline()
{
    tf::Taskflow flow;
    tf::Pipeline stages(2, tf::Pipe{tf::PipeType::SERIAL, [](tf::Pipeflow &token) {
                                        if (token.token() == 10)
                                            token.stop();
                                        else
                                            spend(1);
                                    }});
    flow.composed_of(stages);
    executor->run(flow).wait();
}

static void two_executors()
{
    tf::Taskflow first, second;
    tf::Executor other(1);
    add_diamond(first);
    add_diamond(second);
    executor->run(first);
    other.run(second);
    executor->wait_for_all();
}

static void plain_function()
{
    spend(4);
}

static void names()
{
    tf::Taskflow flow("frame");
    flow.emplace([] { spend(2); }).name("say \"hi\"");
    flow.emplace(plain_function);
    executor->run(flow);
#if TF_VERSION < 300700
    std::string later = "later";
#else
    tf::TaskParams later;
    later.name = "later";
#endif
    executor->silent_async(later, [] { spend(3); });
    executor->wait_for_all();
    printf("%zu observers\n", executor->num_observers());
}

static void wide()
{
    tf::Taskflow flow;
    for (int i = 0; i < 201; i++)
        flow.emplace(spending(i == 150 ? 5 : 1));
    executor->run_n(flow, 20).wait();
}

static void many_joins()
{
    tf::Taskflow flow;
    flow.emplace(spending(1), spending(2));
    for (int i = 0; i < 20000; i++)
        executor->run(flow).wait();
}

// NOLINTNEXTLINE(bugprone-exception-escape)
int main(int argc, char **argv)
{
    scenario *run =
        CHOOSE(argc, argv, NAMED(diamond), NAMED(main_works_meanwhile), NAMED(repeated),
               NAMED(queued), NAMED(moved), NAMED(placeholder), NAMED(subflow),
               NAMED(joined_subflows), NAMED(modules), NAMED(condition_loop),
               NAMED(multi_condition), NAMED(runtime_joins), NAMED(runtime_leaves_children),
               NAMED(runtime_schedules), NAMED(corun), NAMED(asyncs), NAMED(dependent_asyncs),
               NAMED(semaphore), NAMED(exception), NAMED(task_group), NAMED(detached), NAMED(loop),
               NAMED(pipeline), NAMED(two_executors), NAMED(names), NAMED(wide), NAMED(many_joins));
    tf::Executor workers(argc > 2 ? atoi(argv[2]) : 2);
    executor = &workers;
    spend(1);
    run();
    spend(1);
}

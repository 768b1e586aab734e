/* Task groups, parallel_invoke, arenas, exceptions and resumable tasks. */
#include "scenarios.h"

#include <atomic>
#include <functional>
#include <stdexcept>
#include <string>
#include <tbb/parallel_invoke.h>
#include <tbb/task.h>
#include <tbb/task_group.h>
#include <thread>

static void flat()
{
    tbb::task_group group;
    for (int i = 0; i < 1000; i++)
        group.run([] { spend(1); });
    group.wait();
}

static void descend(int depth)
{
    work(1);
    if (!depth)
        return;
    tbb::task_group group;
    group.run([=] { descend(depth - 1); });          // left branch
    group.run_and_wait([=] { descend(depth - 1); }); // right branch
    work(2);
}

static void recursion()
{
    descend(6);
}

static void wait_out_of_order(tbb::task_group &slow, tbb::task_group &quick)
{
    std::string captured = "short";
    slow.run([captured] { work(100); });
    quick.run([&slow] { work(10); });
    quick.wait();
    work(50);
    slow.wait();
}

static void two_groups()
{
    tbb::task_group slow, quick;
    wait_out_of_order(slow, quick);
}

static void shared_context()
{
    tbb::task_group_context context;
    tbb::task_group slow(context), quick(context);
    wait_out_of_order(slow, quick);
}

static void grandchildren()
{
    tbb::task_group group;
    group.run([&] {
        work(1);
        group.run([] { work(100); });
        work(10);
    });
    group.wait();
    work(5);
}

static void deferred()
{
    tbb::task_group_context context;
    tbb::task_group slow(context), quick(context);
    tbb::task_handle first = slow.defer([] { work(30); });
    tbb::task_handle second = quick.defer([] { work(4); });
    work(1);
    slow.run(std::move(first));
    quick.run_and_wait(std::move(second));
    work(8);
    slow.wait();
}

/* The transfer asks the library for the running task, and casts it to its own class. */
static void ordered_tasks()
{
#if TBB_PREVIEW_TASK_GROUP_EXTENSIONS
    tbb::task_group group;
    tbb::task_handle first = group.defer([&] {
        tbb::task_handle heir = group.defer([] { work(8); });
        tbb::task_group::transfer_this_task_completion_to(heir);
        work(1);
        group.run(std::move(heir));
    });
    tbb::task_handle last = group.defer([] { work(4); });
    tbb::task_group::set_task_order(first, last);
    group.run(std::move(last));
    group.run_and_wait(std::move(first));
#endif
}

static void invoke()
{
    tbb::parallel_invoke([] { work(10); }, [] { work(80); }, [] { work(20); }, [] { work(40); },
                         [] { work(50); });
    tbb::parallel_invoke([] { work(7); }, [] { work(3); });
    work(1);
}

static void nested_invoke()
{
    tbb::task_group_context context;
    tbb::parallel_invoke([] { work(5); },
                         [&] {
                             tbb::parallel_invoke([] { work(20); }, [] { work(2); }, context);
                             work(3);
                         },
                         context);
    work(1);
}

static void enqueued()
{
    tbb::task_arena arena(2);
    tbb::task_group group;
    work(1);
    arena.enqueue(group.defer([] { work(30); }));
    work(20);
    arena.execute([&] { group.wait(); });
    work(2);
}

/* The arena's one slot is a worker's until the caller has had time to find it taken. */
static void full_arena()
{
    tbb::task_arena arena(1, 0);
    tbb::task_group group;
    std::atomic<bool> taken{false};
    arena.enqueue(group.defer([&] {
        taken = true;
        for (int i = 0; i < 50; i++)
            work(0);
    }));
    while (!taken)
        continue;
    work(4);
    arena.execute([] { work(10); });
    work(1);
    group.wait();
}

static void isolated()
{
    work(1);
    tbb::this_task_arena::isolate([] { tbb::parallel_invoke([] { work(9); }, [] { work(5); }); });
}

static void throwing()
{
    tbb::task_group outer;
    outer.run([] {
        work(1);
        tbb::task_group inner;
        inner.run([] {
            work(10);
            throw std::runtime_error("thrown");
        });
        inner.wait();
        work(1000);
    });
    std::string caught;
    try {
        tbb::task_arena(tbb::task_arena::attach{}).execute([&] { outer.wait(); });
    } catch (const std::runtime_error &error) {
        caught = error.what();
    }
    require(caught == "thrown");
    work(5);
}

static void cancelled()
{
    tbb::task_group group;
    group.run([&] {
        work(3);
        group.cancel();
        for (int i = 0; i < 5; i++)
            group.run([] { work(1000); });
    });
    require(group.wait() == tbb::canceled);
    work(2);
}

/* Each task is suspended while another waits beneath it, and is resumed by a third. */
static void resumable()
{
    tbb::task_group outer;
    for (int i = 0; i < 20; i++)
        outer.run([] {
            tbb::task_group group;
            group.run([&] {
                work(1);
                tbb::task::suspend([&](tbb::task::suspend_point point) {
                    group.run([point] {
                        work(10);
                        tbb::task::resume(point);
                    });
                });
                work(2);
            });
            group.wait();
            work(4);
        });
    outer.wait();
}

/* A worker resumes the main thread's task. As soon as that task waits, oneTBB calls the worker back
 * to its own stack, where it finds nothing more to do. */
static void recalled_worker()
{
    std::atomic<int> step{0};
    auto reach = [&](int wanted) {
        while (step < wanted)
            continue;
    };
    tbb::task_group outer, inner;
    outer.run([&] {
        step = 1;
        reach(2);
    });
    reach(1);
    outer.run_and_wait([&] {
        spend(1);
        tbb::task::suspend([&](tbb::task::suspend_point point) {
            inner.run([&, point] {
                step = 2;
                tbb::task::resume(point);
                reach(3);
                for (int i = 0; i < 100; i++)
                    work(1);
            });
        });
        step = 3;
        inner.wait();
        spend(4);
    });
}

static void run_either(tbb::task_group &group, const std::function<void()> &function)
{
    group.run(function); // one class, first line
    group.run(function); // one class, second line
    group.run(function); // one class, third line
    group.wait();
}

static void one_class()
{
    tbb::task_group group;
    for (int i = 0; i < 4; i++)
        run_either(group, [] {
            tbb::parallel_invoke([] { spend(1); }, [] { spend(1); }); // inside a lambda
        });
}

/* The waiter spins on its group, so it often goes on before the task has ended. */
static void stressed_joins()
{
    for (int i = 0; i < 20000; i++) {
        std::atomic<bool> begun{false};
        auto task = [&] {
            begun = true;
            spend(1);
        };
        auto give_way = [&] {
            for (int turns = 0; turns < 20000 && !begun; turns++)
                continue;
        };
        if (i % 2) {
            tbb::parallel_invoke(task, give_way);
        } else {
            tbb::task_group group;
            group.run(task);
            give_way();
            group.wait();
        }
    }
}

/* The task releases its waiter, and then does not get to its end. */
static void exit_before_end()
{
    static std::atomic<bool> begun;
    static tbb::detail::d1::wait_context released(1);
    struct lingering : tbb::detail::d1::task {
        task *execute(tbb::detail::d1::execution_data &) override
        {
            begun = true;
            released.release();
            for (;;)
                std::this_thread::sleep_for(std::chrono::seconds(1));
        }
        task *cancel(tbb::detail::d1::execution_data &) override
        {
            return nullptr;
        }
    } task;
    tbb::task_group_context context;
    tbb::detail::d1::spawn(task, context);
    while (!begun)
        continue;
    tbb::detail::d1::wait(released, context);
    _Exit(0);
}

int main(int argc, char **argv)
{
    return run_scenario(CHOOSE(argc, argv, NAMED(nothing), NAMED(flat), NAMED(recursion),
                               NAMED(two_groups), NAMED(shared_context), NAMED(grandchildren),
                               NAMED(deferred), NAMED(ordered_tasks), NAMED(invoke),
                               NAMED(nested_invoke), NAMED(enqueued), NAMED(full_arena),
                               NAMED(isolated), NAMED(throwing), NAMED(cancelled), NAMED(resumable),
                               NAMED(recalled_worker), NAMED(one_class), NAMED(stressed_joins),
                               NAMED(exit_before_end)),
                        argv[2]);
}

/* Runs empty tasks on one thread, and prints how many and the CPU time in nanoseconds. */
#include <cstdio>
#include <cstring>
#include <ctime>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_group.h>

static long tasks;

/* Each task has a group and a wait of its own. */
static void tree(int n)
{
    if (n < 2)
        return;
    tbb::task_group group;
    tasks++;
    group.run([=] { tree(n - 1); });
    tree(n - 2);
    group.wait();
}

static void flat()
{
    tbb::task_group group;
    for (int round = 0; round < 10000; round++) {
        for (int i = 0; i < 100; i++)
            group.run([] { tasks++; });
        group.wait();
    }
}

static void loop()
{
    tbb::parallel_for(
        0, 1000000, [](int) { tasks++; }, tbb::simple_partitioner());
}

static long cpu_ns()
{
    timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

int main(int, char **argv)
{
    tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 1);
    tree(10);
    tasks = 0;
    long start_ns = cpu_ns();
    strcmp(argv[1], "tree") == 0 ? tree(29) : strcmp(argv[1], "flat") == 0 ? flat() : loop();
    printf("%ld %ld\n", tasks, cpu_ns() - start_ns);
}

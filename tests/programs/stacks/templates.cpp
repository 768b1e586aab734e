/* The same for the C++ runtimes, whose headers put many frames on the stack. */
#include "virtual_clock.h"

#ifdef WITH_TASKFLOW
#include <taskflow/taskflow.hpp>
using group = tf::Taskflow;
#define ADD emplace
#else
#include <oneapi/tbb.h>
using group = tbb::task_group;
#define ADD run
#endif

static void add(group &tasks, int ms)
{
    tasks.ADD([ms] { spend(ms); }); /* the task */
}

int main()
{
    group tasks;
    add(tasks, 2);  /* first */
    add(tasks, 30); /* second */
#ifdef WITH_TASKFLOW
    tf::Executor executor(2);
    executor.run(tasks).wait(); /* the run */
#else
    tasks.wait();
    auto body = [](int) { spend(1); };
    tbb::parallel_for(0, 8, body, tbb::simple_partitioner()); /* the loop */
#endif
}

// oneTBB in a std::thread, beside OpenMP in the main thread.
#include "virtual_clock.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_group.h>
#include <thread>

static void tbb_tasks(int ms)
{
    tbb::task_group group;
    for (int i = 0; i < 3; i++)
        group.run([ms] { spend(ms); });
    group.wait();
}

static void openmp_tasks(int ms)
{
#pragma omp parallel num_threads(2)
#pragma omp single
    for (int i = 0; i < 4; i++) {
#pragma omp task
        spend(ms);
    }
}

int main()
{
    tbb::task_scheduler_handle scheduler{tbb::attach{}};
    tbb_tasks(1);
    std::thread other(tbb_tasks, 20);
    openmp_tasks(10);
    other.join();
    openmp_tasks(2);
    // A worker may not have recorded the end of its last task yet.
    return !tbb::finalize(scheduler, std::nothrow);
}

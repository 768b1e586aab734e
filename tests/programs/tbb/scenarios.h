/* The main function of the oneTBB test programs: PROGRAM SCENARIO THREADS. */
#pragma once

#include "scenario.h"
#include "virtual_clock.h"

#include <chrono>
#include <sys/syscall.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <unistd.h>

/* Newer releases keep an idle worker spinning for a time, so the library gets the real clock. */
// NOLINTNEXTLINE(misc-definitions-in-headers): the library has to find it, so it cannot be inline.
std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept
{
    timespec now;
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return time_point(seconds(now.tv_sec) + nanoseconds(now.tv_nsec));
}

/* The workers are joined at the end: under the virtual clock, a task's time is lost if the process
 * exits between its waiter's release and its own end. */
static int run_scenario(scenario *run, const char *thread_count)
{
    tbb::task_scheduler_handle scheduler{tbb::attach{}};
    {
        int threads = atoi(thread_count);
        tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
        tbb::task_arena(threads).execute(run);
    }
    return !tbb::finalize(scheduler, std::nothrow);
}

/* What a process costs without any scenario, on the real clock. */
static void nothing()
{
}

/* Spends that much, and takes enough real time for other threads to steal. */
static void work(int ms)
{
    spend(ms);
#ifndef REAL_CLOCK
    for (volatile int turns = 0; turns < 100000; turns = turns + 1)
        continue;
#endif
}

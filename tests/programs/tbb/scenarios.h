/* The main function of the oneTBB test programs: PROGRAM SCENARIO THREADS. */
#pragma once

#include "scenario.h"
#include "virtual_clock.h"

#include <csignal>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <unistd.h>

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
    /* Newer releases keep an idle worker for a while, so the clock has to move. */
    signal(SIGALRM, [](int) { doze(1); });
    ualarm(2000, 2000);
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

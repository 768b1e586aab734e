/* One function for each construct that a team shares. tests/cases/openmp_teams.sh has their work
 * and span. */
#include "scenario.h"
#include "virtual_clock.h"

#include <omp.h>
#include <stdint.h>

static volatile int sixty_four = 64;

static void region(void)
{
    spend(3);
#pragma omp parallel
    spend(10 + omp_get_thread_num());
    spend(4);
}

static void nested(void)
{
    omp_set_max_active_levels(2);
#pragma omp parallel num_threads(2)
    {
        spend(1);
#pragma omp parallel num_threads(3)
        spend(10);
        spend(2);
    }
}

static void barrier(void)
{
#pragma omp parallel
    for (int round = 0; round < 8; round++) {
        spend(omp_get_thread_num() == round % omp_get_num_threads() ? 10 : 1);
#pragma omp barrier
    }
}

static void barrier_joins_tasks(void)
{
#pragma omp parallel
    {
#pragma omp master
        {
#pragma omp task
            {
#pragma omp task
                spend(20);
            }
        }
#pragma omp barrier
        spend(1);
    }
}

static void single(void)
{
#pragma omp parallel
    {
        int value = 0;
#pragma omp single
        spend(10);
#pragma omp single copyprivate(value)
        {
            spend(5);
            value = 2;
        }
        spend(value);
    }
}

static void sections(void)
{
#pragma omp parallel sections
    {
#pragma omp section
        spend(10);
#pragma omp section
        spend(30);
    }
}

static void static_loop(void)
{
#pragma omp parallel for schedule(static) /* static */
    for (int i = 0; i < 64; i++)
        spend(10);
}

static void serial_then_static(void)
{
    spend(160);
    static_loop();
}

/* gcc does not say where the `single` ends. */
static void single_then_static(void)
{
#pragma omp parallel
    {
#pragma omp single nowait
        spend(1);
#pragma omp for schedule(static)
        for (int i = 0; i < 64; i++)
            spend(10);
    }
}

static void dynamic_loop(void)
{
#pragma omp parallel for schedule(dynamic, 2) /* combined */
    for (int i = 0; i < 64; i++)
        spend(10);
    spend(1);
}

static void two_loops(void)
{
    int count = sixty_four;
    long sum = 0;
#pragma omp parallel
    {
#pragma omp for schedule(monotonic : dynamic) reduction(+ : sum)
        for (int i = 0; i < count; i++) {
            spend(10);
            sum += i;
        }
#pragma omp for schedule(dynamic, 4) nowait
        for (uint64_t i = UINT64_MAX - (uint64_t)count; i < UINT64_MAX; i++)
            spend(1);
    }
    require(sum == 2016);
}

static void runtime_loop(void)
{
    omp_set_schedule(omp_sched_dynamic, 8);
#pragma omp parallel for schedule(runtime)
    for (int i = 0; i < 64; i++)
        spend(1);
}

static void guided_loop(void)
{
#pragma omp parallel for schedule(guided)
    for (int i = 0; i < 64; i++)
        spend(i ? 0 : 9);
}

static void auto_loop(void)
{
#pragma omp parallel for schedule(auto)
    for (int i = 0; i < 64; i++)
        spend(i ? 0 : 9);
}

static void ordered(void)
{
#pragma omp parallel for schedule(dynamic) ordered
    for (int i = 0; i < 16; i++) {
        spend(10);
#pragma omp ordered
        spend(1);
        spend(2);
    }
}

/* As under a recursion that opens a region at each level. */
static void ordered_inside(int levels)
{
    if (levels) {
#pragma omp parallel num_threads(1)
        ordered_inside(levels - 1);
        return;
    }
#pragma omp parallel for schedule(dynamic) ordered
    for (int i = 0; i < 16; i++) {
#pragma omp parallel num_threads(1)
        spend(10);
#pragma omp ordered
        spend(1);
        spend(2);
    }
}

static void deeply_ordered(void)
{
    ordered_inside(12);
}

static void doacross(void)
{
#pragma omp parallel for schedule(dynamic) ordered(1)
    for (int i = 0; i < 16; i++) {
        spend(10);
#pragma omp ordered depend(sink : i - 2)
        spend(1);
#pragma omp ordered depend(source)
    }
}

static void loop_task_reduction(void)
{
    int sum = 0;
#pragma omp parallel reduction(task, + : sum)
#pragma omp single
    for (int i = 0; i < 10; i++) {
#pragma omp task in_reduction(+ : sum)
        {
            spend(3);
            sum += i;
        }
    }
    require(sum == 45);
}

static void critical(void)
{
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < 16; i++) {
#pragma omp critical
        spend(2);
#pragma omp critical(named)
        spend(3);
    }
}

static void locks(void)
{
    omp_lock_t plain;
    omp_nest_lock_t nestable;
    omp_init_lock(&plain);
    omp_init_nest_lock(&nestable);
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < 16; i++) {
        omp_set_lock(&plain);
        spend(2);
        omp_unset_lock(&plain);
        if (omp_test_lock(&plain))
            omp_unset_lock(&plain);
        omp_set_nest_lock(&nestable);
        omp_set_nest_lock(&nestable);
        spend(3);
        omp_unset_nest_lock(&nestable);
        omp_unset_nest_lock(&nestable);
    }
}

static void cancelled_region(void)
{
#pragma omp parallel
    {
        spend(2);
#pragma omp barrier
        if (omp_get_thread_num() == 0) {
            spend(5);
#pragma omp cancel parallel
        }
#pragma omp barrier
        spend(100);
    }
    spend(1);
}

static void cancelled_loop(void)
{
#pragma omp parallel
    {
#pragma omp for schedule(dynamic)
        for (int i = 0; i < 64; i++) {
            if (i == 0) {
                spend(5);
#pragma omp cancel for
            }
        }
        spend(1);
    }
}

static void held_to_one(void)
{
#pragma omp parallel for schedule(dynamic) if (sixty_four < 0)
    for (int i = 0; i < 8; i++)
        spend(1);
}

static void idle_afterwards(void)
{
    dynamic_loop();
    doze(500);
}

int main(int argc, char **argv)
{
    CHOOSE(argc, argv, NAMED(region), NAMED(nested), NAMED(barrier), NAMED(barrier_joins_tasks),
           NAMED(single), NAMED(sections), NAMED(static_loop), NAMED(serial_then_static),
           NAMED(dynamic_loop), NAMED(two_loops), NAMED(runtime_loop), NAMED(guided_loop),
           NAMED(auto_loop), NAMED(ordered), NAMED(deeply_ordered), NAMED(doacross),
           NAMED(loop_task_reduction), NAMED(critical), NAMED(locks), NAMED(cancelled_region),
           NAMED(cancelled_loop), NAMED(held_to_one), NAMED(single_then_static),
           NAMED(idle_afterwards))
    ();
    return 0;
}

/* One function for each task construct. tests/cases/openmp_tasks.sh has their work and span. */
#include "scenario.h"
#include "virtual_clock.h"

#include <omp.h>
#include <stdint.h>

static void flat(void)
{
    for (int i = 0; i < 1000; i++) {
#pragma omp task
        spend(1);
    }
}

static void tree(int depth)
{
    spend(1);
    if (!depth)
        return;
#pragma omp task /* left */
    tree(depth - 1);
#pragma omp task /* right */
    tree(depth - 1);
#pragma omp taskwait
    spend(2);
}

static void recursion(void)
{
    tree(6);
}

static void untied_tree(int depth)
{
    for (int side = 0; depth && side < 2; side++) {
#pragma omp task untied
        {
            spend(1);
#pragma omp task
            spend(3);
            untied_tree(depth - 1);
#pragma omp taskwait
            spend(2);
        }
    }
}

static void untied(void)
{
    untied_tree(5);
}

static void undeferred(void)
{
#pragma omp task
    spend(5);
#pragma omp task if (0)
    {
        spend(10);
#pragma omp task
        spend(7);
    }
    spend(4);
}

static void final(void)
{
#pragma omp task final(1)
    for (int i = 0; i < 4; i++) {
#pragma omp task
        spend(10);
    }
    spend(5);
}

static void taskwait_skips_grandchildren(void)
{
#pragma omp task
    {
        spend(1);
#pragma omp task
        spend(100);
    }
#pragma omp taskwait
    spend(10);
}

static void taskgroup(void)
{
#pragma omp task
    spend(105);
#pragma omp taskgroup
    {
#pragma omp task
        {
            spend(1);
#pragma omp task
            spend(100);
        }
        spend(3);
    }
    spend(10);
}

static char first, second, third;

static void diamond(void)
{
#pragma omp task depend(out : first)
    spend(1);
#pragma omp task depend(in : first) depend(out : second)
    spend(10);
#pragma omp task depend(in : first) depend(out : third)
    spend(100);
#pragma omp task depend(in : second, third) depend(inout : second)
    spend(50);
}

static void mutex_set(void)
{
#pragma omp task depend(out : first)
    spend(1);
    for (int i = 0; i < 3; i++) {
#pragma omp task depend(mutexinoutset : first)
        spend(10);
    }
#pragma omp task depend(in : first)
    spend(5);
}

static void depend_object(void)
{
    omp_depend_t writes;
#pragma omp depobj(writes) depend(inout : first)
    for (int i = 0; i < 3; i++) {
#pragma omp task depend(depobj : writes)
        spend(10);
    }
#pragma omp taskwait
#pragma omp depobj(writes) destroy
}

static void taskwait_depend(void)
{
#pragma omp task depend(out : first)
    spend(10);
#pragma omp task depend(out : second)
    spend(12);
#pragma omp taskwait depend(in : first)
    spend(5);
#pragma omp task if (0) depend(in : second)
    spend(1);
}

static void detach(void)
{
    omp_event_handle_t event = 0;
#pragma omp task detach(event)
    {
        spend(2);
        omp_fulfill_event(event);
        spend(1);
    }
#pragma omp taskwait
    spend(4);
}

/* One thread would wait for the event before it came to fulfil it. */
static void detach_fulfilled_elsewhere(void)
{
    omp_event_handle_t event;
#pragma omp task detach(event) depend(out : first)
    spend(2);
#pragma omp task depend(in : first)
    spend(4);
#pragma omp task firstprivate(event)
    {
        spend(30);
        omp_fulfill_event(event);
        spend(1);
    }
#pragma omp taskwait
}

static void taskloop(void)
{
    int sum = 0;
#pragma omp taskloop grainsize(4) reduction(+ : sum)
    for (int i = 0; i < 64; i++) {
        spend(10);
        sum += i;
    }
    require(sum == 2016);
    spend(1);
}

static void large_taskloop(void)
{
#pragma omp taskloop num_tasks(1000) nogroup
    for (uint64_t i = UINT64_MAX - 3010; i < UINT64_MAX - 10; i += 3)
        spend(1);
#pragma omp taskwait
    spend(1);
}

static void serial_taskloop(void)
{
#pragma omp taskloop num_tasks(4) if (0)
    for (int i = 8; i > 0; i--)
        spend(1);
    spend(1);
}

static void task_reduction(void)
{
    int sum = 0;
#pragma omp taskgroup task_reduction(+ : sum)
    for (int i = 0; i < 10; i++) {
#pragma omp task in_reduction(+ : sum)
        {
            spend(3);
            sum += i;
        }
    }
    require(sum == 45);
}

static void large_arguments(void)
{
    struct {
        int numbers[1000];
    } copied = {{[999] = 7}};
#pragma omp task firstprivate(copied)
    spend(copied.numbers[999]);
    copied.numbers[999] = 2;
    spend(copied.numbers[999]);
}

static void sleeping(void)
{
#pragma omp task
    {
        spend(1);
        doze(500);
        spend(2);
    }
#pragma omp taskyield
}

/* The first task cancels the group, and the others can only start after it. */
static void cancelled(void)
{
#pragma omp taskgroup
    {
#pragma omp task depend(out : first)
        {
            spend(7);
#pragma omp cancel taskgroup
        }
        for (int i = 0; i < 5; i++) {
#pragma omp task depend(in : first)
            spend(100);
        }
    }
    spend(1);
}

int main(int argc, char **argv)
{
    scenario *chosen =
        CHOOSE(argc, argv, NAMED(flat), NAMED(recursion), NAMED(untied), NAMED(undeferred),
               NAMED(final), NAMED(taskwait_skips_grandchildren), NAMED(taskgroup), NAMED(diamond),
               NAMED(mutex_set), NAMED(depend_object), NAMED(taskwait_depend), NAMED(detach),
               NAMED(detach_fulfilled_elsewhere), NAMED(taskloop), NAMED(large_taskloop),
               NAMED(serial_taskloop), NAMED(task_reduction), NAMED(large_arguments),
               NAMED(sleeping), NAMED(cancelled));
    if (argc > 2) {
        chosen();
        return 0;
    }
#pragma omp parallel
#pragma omp single
    chosen();
    return 0;
}

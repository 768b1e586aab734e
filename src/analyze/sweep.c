#include "analyze/sweep.h"

#include "base/numbers.h"
#include "model/machine.h"

struct sweep_point sweep_point_of(uint32_t asked_threads, const struct measured_run *run)
{
    double usable = trace_usable_cores(&run->trace);
    int64_t preempted_ns = 0;
    VECTOR_EACH(thread, &run->trace.threads)
        preempted_ns += thread->times.preempted_ns;
    return (struct sweep_point){
        .asked_threads = asked_threads,
        .threads = trace_peak_threads(&run->trace),
        .cores = usable && usable < asked_threads ? usable : asked_threads,
        .elapsed_ns = run->trace.elapsed_ns,
        .work = run->profile.work,
        .span = run->profile.span,
        .preempted_ns = preempted_ns,
    };
}

const struct sweep_point *sweep_disturbed_run(const sweep_points *points)
{
    VECTOR_EACH(point, points)
        if (point->threads <= point->cores &&
            point->preempted_ns > point->elapsed_ns / 10 * point->threads)
            return point;
    return NULL;
}

bool sweep_can_predict(const struct graph *graph)
{
    for (size_t task = 0; task < graph->tasks.count; task++)
        if (graph->tasks.flags[task] & (TASK_COUNTED | TASK_MEMBER | TASK_LOOP))
            return true;
    return false;
}

double sweep_speedup(const sweep_points *points, const struct sweep_point *point)
{
    return ratio(points->items[0].elapsed_ns, point->elapsed_ns);
}

double sweep_predicted_speedup(const sweep_points *points, const struct sweep_point *point)
{
    return ratio(points->items[0].predicted_ns, point->predicted_ns);
}

int64_t sweep_shortfall_ns(const sweep_points *points)
{
    const struct sweep_point *first = points->items;
    const struct sweep_point *last = &vector_last(points);
    return last->elapsed_ns -
           (int64_t)((double)first->elapsed_ns * ratio(last->predicted_ns, first->predicted_ns));
}

void sweep_charge(const sweep_points *points, struct diff *diff)
{
    if (points->items[0].predicted_ns)
        diff_charge(diff, sweep_shortfall_ns(points), vector_last(points).cores);
}

#include "analyze/granularity/series.h"

static const double NORMAL_95_PERCENT = 1.96;

static bool has_failed(const struct measurement *measurement)
{
    return measurement->time_ns < 0 || measurement->values[0] < 0 || measurement->values[1] < 0;
}

static int by_time(const void *left, const void *right)
{
    return COMPARE(((const struct series_point *)left)->time_ns,
                   ((const struct series_point *)right)->time_ns);
}

struct series series_of(const measurement_vector *measurements)
{
    struct series series = {memory_zeroed(measurements->count + 1, sizeof *series.points), 0};
    VECTOR_EACH(each, measurements)
        if (!has_failed(each))
            series.points[series.count++] = (struct series_point){
                .time_ns = each->time_ns, .value = each->values[0] + each->values[1]};
    qsort(series.points, series.count, sizeof *series.points, by_time);
    for (size_t i = 0; i < series.count; i++)
        series.points[i + 1].sum_before = series.points[i].sum_before + series.points[i].value;
    return series;
}

/* The first point that is after the time, or at it too. */
static struct series_point *first_from(const struct series *series, int64_t time_ns, bool or_at)
{
    struct series_point *point = series->points;
    for (size_t left = series->count; left; left /= 2) {
        int64_t middle_ns = point[left / 2].time_ns;
        if (middle_ns < time_ns || (middle_ns == time_ns && !or_at)) {
            point += left / 2 + 1;
            left--;
        }
    }
    return point;
}

void series_cover(struct series *series, int64_t begin_ns, int64_t end_ns,
                  struct running_mean *mean)
{
    struct series_point *first = first_from(series, begin_ns, true);
    if (first == series->points + series->count || first->time_ns > end_ns)
        return;
    struct series_point *past = first_from(series, end_ns, false);
    first->covers_opened++;
    past->covers_opened--;
    if (mean) {
        mean->sum += (double)(past->sum_before - first->sum_before);
        mean->count += (uint64_t)(past - first);
    }
}

struct estimate series_estimate(const struct series *series, bool covered)
{
    double count = 0;
    double mean = 0;
    double squares = 0;
    int64_t covers = 0;
    for (size_t i = 0; i < series->count; i++) {
        covers += series->points[i].covers_opened;
        if ((covers > 0) != covered)
            continue;
        double distance = series->points[i].value - mean;
        mean += distance / ++count;
        squares += distance * (series->points[i].value - mean);
    }
    return (struct estimate){count > 0 ? mean : NAN,
                             count > 1 ? NORMAL_95_PERCENT * sqrt(squares / (count - 1) / count)
                                       : NAN};
}

void drop_paused_measurements(const struct task_table *table, measurement_vector *measurements)
{
    struct series series = series_of(measurements);
    VECTOR_EACH(pause, &table->pauses)
        series_cover(&series, pause->begin_ns, pause->end_ns, NULL);
    for (size_t i = 1; i < series.count; i++)
        series.points[i].covers_opened += series.points[i - 1].covers_opened;
    size_t kept = 0;
    VECTOR_EACH(each, measurements)
        if (!has_failed(each) && !first_from(&series, each->time_ns, true)->covers_opened)
            measurements->items[kept++] = *each;
    measurements->count = kept;
    free(series.points);
}

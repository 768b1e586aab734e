#include "analyze/granularity/diagnosis.h"

#include <string.h>

static double share_between(const size_vector *sizes, double low, double high)
{
    size_t inside = 0;
    VECTOR_EACH(size, sizes)
        inside += (double)*size >= low && (double)*size <= high;
    return (double)inside / (double)sizes->count;
}

static void describe_spread(struct diagnosis *diagnosis, const size_vector *sorted)
{
    size_t middle = sorted->count / 2;
    int64_t first_quartile = sorted->items[middle / 2];
    int64_t third_quartile = sorted->items[middle + (sorted->count - middle) / 2];
    diagnosis->quartile_range = third_quartile - first_quartile;
    double reach = 1.5 * (double)diagnosis->quartile_range;
    diagnosis->low_whisker = fmax((double)first_quartile - reach, 0);
    diagnosis->high_whisker = fmin((double)third_quartile + reach, (double)diagnosis->sizes.max);
    diagnosis->share_in_whiskers =
        share_between(sorted, diagnosis->low_whisker, diagnosis->high_whisker);
    double centre = (double)diagnosis->centre;
    diagnosis->share_near_centre = centre > 0 ? share_between(sorted, centre / 10, centre * 10) : 0;
}

struct diagnosis diagnosis_of(const struct task_table *table, const char *class, int64_t centre)
{
    struct series switches = series_of(&table->switches);
    struct series cpu = series_of(&table->cpu);
    size_vector sizes = {0};
    VECTOR_EACH(row, &table->rows) {
        if (!row_has_run(row) ||
            (class && strcmp(class, string_text(&table->strings, row->class)) != 0))
            continue;
        vector_push(&sizes, row->size);
        series_cover(&switches, row->entry_ns, row->exit_ns, NULL);
        series_cover(&cpu, row->entry_ns, row->exit_ns, NULL);
    }
    struct diagnosis diagnosis = {class, centre, distribution_of(&sizes),
                                  .switches = series_estimate(&switches, true),
                                  .cpu = series_estimate(&cpu, true)};
    if (sizes.count)
        describe_spread(&diagnosis, &sizes);
    vector_free(&sizes);
    free(switches.points);
    free(cpu.points);
    return diagnosis;
}

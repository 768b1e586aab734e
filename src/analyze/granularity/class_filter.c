#include "analyze/granularity/class_filter.h"

#include "base/numbers.h"

static bool qualifies(const struct sized_class *class, struct class_limits limits)
{
    int64_t count = (int64_t) class->size.count;
    return count && count >= limits.min_count && count <= limits.max_count &&
           class->min_size >= limits.min_size && class->max_size <= limits.max_size &&
           class->max_size - class->min_size <= limits.max_spread;
}

struct chosen_classes classes_within(const struct task_table *table, struct class_limits limits)
{
    size_t name_count = table->strings.texts.count + 1;
    struct sized_class *by_name = memory_zeroed(name_count, sizeof *by_name);
    VECTOR_EACH(row, &table->rows) {
        if (!row_has_run(row))
            continue;
        struct sized_class *class = &by_name[row->class];
        class->name = row->class;
        class->min_size = class->size.count ? min_i64(class->min_size, row->size) : row->size;
        class->max_size = max_i64(class->max_size, row->size);
        class->size.sum += (double)row->size;
        class->size.count++;
    }

    struct series switches = series_of(&table->switches);
    struct series cpu = series_of(&table->cpu);
    VECTOR_EACH(row, &table->rows) {
        struct sized_class *class = &by_name[row->class];
        if (!row_has_run(row) || !qualifies(class, limits))
            continue;
        series_cover(&switches, row->entry_ns, row->exit_ns, &class->switches);
        series_cover(&cpu, row->entry_ns, row->exit_ns, &class->cpu);
    }
    struct chosen_classes chosen = {.switches_outside = series_estimate(&switches, false).mean};
    for (size_t name = 0; name < name_count; name++)
        if (qualifies(&by_name[name], limits))
            vector_push(&chosen.classes, by_name[name]);
    free(switches.points);
    free(cpu.points);
    free(by_name);
    return chosen;
}

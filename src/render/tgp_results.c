#include "render/tgp_results.h"

#include "base/numbers.h"
#include "render/table.h"

struct figure {
    const char *key;   /* in JSON */
    const char *title; /* in CSV and text */
    struct cell cell;
};

/* In full, since results are compared with limits. */
static struct cell real_cell(struct output *out, double value)
{
    if (isnan(value))
        return cell_none();
    if (value == trunc(value) && fabs(value) < 0x1p63)
        return cell_integer(value);
    return out->format == OUTPUT_JSON ? cell_ratio(value)
                                      : cell_figure(arena_printf(&out->texts, "%.12g", value));
}

static void render_figures(struct output *out, const struct figure *figures, size_t count)
{
    if (out->format == OUTPUT_TEXT) {
        static const struct column columns[] = {{NULL, "figure"}, {NULL, "value"}};
        struct table table = table_begin(out, NULL, columns, COUNT_OF(columns));
        for (size_t i = 0; i < count; i++)
            table_row(&table, (struct cell[]){cell_text(figures[i].title), figures[i].cell});
        table_end(&table);
        return;
    }
    struct field *fields = arena_allocate(&out->texts, count * sizeof *fields);
    for (size_t i = 0; i < count; i++)
        fields[i] = (struct field){out->format == OUTPUT_JSON ? figures[i].key : figures[i].title,
                                   figures[i].cell};
    output_record(out, fields, count);
}

void render_diagnosis(struct output *out, const struct diagnosis *diagnosis)
{
    const struct distribution *sizes = &diagnosis->sizes;
    output_begin(out);
    const struct figure figures[] = {
        {"class", "Selected class", cell_figure(diagnosis->class ? diagnosis->class : "null")},
        {"tasks", "Total number of tasks", cell_integer(sizes->count)},
        {"mean", "Average granularity", real_cell(out, sizes->mean)},
        {"p1", "1st percentile - granularity", cell_integer(sizes->p1)},
        {"p5", "5th percentile - granularity", cell_integer(sizes->p5)},
        {"p50", "50th percentile (median) - granularity", cell_integer(sizes->p50)},
        {"p95", "95th percentile - granularity", cell_integer(sizes->p95)},
        {"p99", "99th percentile - granularity", cell_integer(sizes->p99)},
        {"quartile_range", "IQC - granularity", cell_integer(diagnosis->quartile_range)},
        {"low_whisker", "Lower whiskers range - granularity",
         real_cell(out, diagnosis->low_whisker)},
        {"high_whisker", "Upper whiskers range - granularity",
         real_cell(out, diagnosis->high_whisker)},
        {"in_whiskers_percent", "Percentage of tasks having granularity within whiskers range",
         real_cell(out, diagnosis->share_in_whiskers * 100)},
        {"centre", "Central granularity", cell_integer(diagnosis->centre)},
        {"near_centre_percent", "Percentage of tasks with granularity around central granularity",
         real_cell(out, diagnosis->share_near_centre * 100)},
        {"context_switches", "Average number of context switches",
         real_cell(out, diagnosis->switches.mean)},
        {"cpu_percent", "Average CPU utilization", real_cell(out, diagnosis->cpu.mean)},
        {"cpu_margin",
         out->format == OUTPUT_CSV ? "STD CPU utilization" : "  give or take, with 95% confidence",
         real_cell(out, diagnosis->cpu.margin)},
    };
    render_figures(out, figures, COUNT_OF(figures));
    if (isnan(diagnosis->switches.mean) || isnan(diagnosis->cpu.margin))
        output_line(out, STYLE_FAINT, "Too few measurements fell in these tasks for the rest.");
    output_end(out);
}

void render_chosen_classes(struct output *out, const struct task_table *table,
                           const struct chosen_classes *chosen, bool with_cpu)
{
    bool is_csv = out->format == OUTPUT_CSV;
    const struct column columns[] = {
        {is_csv ? "Class" : "name", "class"},
        {is_csv ? NULL : "count", "tasks"},
        {is_csv ? "Average granularity" : "mean", "mean size"},
        {is_csv ? "Average number of context switches" : "context_switches", "switches per 100 ms"},
        {is_csv ? "Average CPU utilization" : "cpu_percent", "CPU %"}};
    output_begin(out);
    struct table rows = table_begin(out, "classes", columns, COUNT_OF(columns) - !with_cpu);
    VECTOR_EACH(class, &chosen->classes)
        table_row(&rows, (struct cell[]){cell_text(string_text(&table->strings, class->name)),
                                         cell_integer(class->size.count),
                                         real_cell(out, mean_of(class->size)),
                                         real_cell(out, mean_of(class->switches)),
                                         real_cell(out, mean_of(class->cpu))});
    table_end(&rows);
    if (!chosen->classes.count)
        output_line(out, STYLE_PLAIN, "No class has all its tasks within the limits.");
    output_field(out, "context_switches_outside", real_cell(out, chosen->switches_outside));
    output_blank_line(out);
    if (isnan(chosen->switches_outside))
        output_line(out, STYLE_FAINT, "No measurement of context switches fell outside them.");
    else
        output_line(out, STYLE_PLAIN, "While none of them ran: %.12g context switches per 100 ms.",
                    chosen->switches_outside);
    output_end(out);
}

void render_aggregation(struct output *out, struct aggregation aggregation)
{
    const struct field fields[] = {{"tasks", cell_integer(aggregation.executed)},
                                   {"aggregated", cell_integer(aggregation.folded)}};
    output_begin(out);
    output_record(out, fields, COUNT_OF(fields));
    output_line(out, STYLE_PLAIN, "Folded %zu of %zu tasks into their outer tasks.",
                aggregation.folded, aggregation.executed);
    output_end(out);
}

void render_filtering(struct output *out, const struct task_table *table, size_t switches_before,
                      size_t cpu_before)
{
    const struct field fields[] = {{"context_switches", cell_integer(switches_before)},
                                   {"context_switches_kept", cell_integer(table->switches.count)},
                                   {"cpu", cell_integer(cpu_before)},
                                   {"cpu_kept", cell_integer(table->cpu.count)}};
    output_begin(out);
    output_record(out, fields, COUNT_OF(fields));
    output_line(out, STYLE_PLAIN,
                "Kept %zu of %zu measurements of context switches, and %zu of %zu of CPU use.",
                table->switches.count, switches_before, table->cpu.count, cpu_before);
    output_end(out);
}

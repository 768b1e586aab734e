#include "cli/tgp/scripts.h"

#include "base/numbers.h"
#include "cli/messages.h"
#include "cli/option_numbers.h"
#include "cli/reading.h"
#include "cli/result_files.h"
#include "cli/tgp/table_io.h"
#include "render/tgp_files.h"
#include "render/tgp_results.h"

#include <string.h>

// clang-format off
#define TASK_FILE {"task", 't', "FILE", "tgp's tasks.csv, in place of a TRACE"}
#define SWITCH_FILE {"context-switches", 'c', "FILE", "tgp's cs.csv"}
#define CPU_FILE {"cpu", 'p', "FILE", "tgp's cpu.csv"}
#define OUTPUT_FILE(name) {"output", 'o', "FILE", "where to save the result (" name ")"}
// clang-format on

#define DIAGNOSIS_FILE "diagnostics.csv"
#define FINE_FILE "fine-grained.csv"
#define COARSE_FILE "coarse-grained.csv"
#define AGGREGATED_FILE "aggregated-tasks.csv"
#define FILTERED_SWITCH_FILE "filtered-cs.csv"
#define FILTERED_CPU_FILE "filtered-cpu.csv"

struct job {
    const struct invocation *invocation;
    int64_t centre;
    struct class_limits limits;
    bool is_coarse;
    struct task_table table;
    struct output out;
    struct error error;
};

static const char *option_or(const struct job *job, const char *name, const char *fallback)
{
    const char *value = option_value(job->invocation, name);
    return value ? value : fallback;
}

static bool take_number(const struct job *job, const char *name, double fallback, int64_t *number)
{
    bool ok = option_real(job->invocation, name, 0, &fallback);
    *number = rounded_size(fallback);
    return ok;
}

static bool spares_trace(struct job *job)
{
    static const char *const outputs[] = {"output", "outcs", "outcpu"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (!result_spares_trace(option_value(job->invocation, outputs[i]),
                                 job->invocation->operands[0], &job->error))
            return false;
    return true;
}

/* `essential` is the option without which tgp's other files are of no use. */
static int run_job(struct job *job, const char *essential, bool (*analyse)(struct job *job))
{
    const struct invocation *invocation = job->invocation;
    if (!output_for(invocation, stdout, &job->out))
        return EXIT_USAGE;
    if (names_tgp_files(invocation)) {
        if (invocation->operand_count || option_value(invocation, "metric"))
            return usage_error(invocation->verb, "tgp's files go with no TRACE and no --metric");
        if (!option_value(invocation, essential))
            return usage_error(invocation->verb, "tgp's other files need --%s too", essential);
    }
    bool ok = spares_trace(job) && table_for(&job->table, invocation, &job->error) && analyse(job);
    task_table_free(&job->table);
    return ok ? EXIT_SUCCESS : fail(&job->error);
}

static bool diagnose(struct job *job)
{
    const char *class = option_or(job, "specific-class", "null");
    struct diagnosis diagnosis =
        diagnosis_of(&job->table, strcmp(class, "null") == 0 ? NULL : class, job->centre);
    if (!diagnosis.sizes.count) {
        if (diagnosis.class)
            return error_set(&job->error, "no task of the class '%s' ran", class);
        return error_set(&job->error, "%s holds no task that ran",
                         option_or(job, "task", "the trace"));
    }
    const char *path = option_or(job, "output", DIAGNOSIS_FILE);
    struct output saved = {.file = result_open(path, &job->error), .format = OUTPUT_CSV};
    if (!saved.file)
        return false;
    render_diagnosis(&saved, &diagnosis);
    render_diagnosis(&job->out, &diagnosis);
    return result_close(saved.file, path, &job->error);
}

static bool choose_classes(struct job *job)
{
    const char *path = option_or(job, "output", job->is_coarse ? COARSE_FILE : FINE_FILE);
    struct output saved = {.file = result_open(path, &job->error), .format = OUTPUT_CSV};
    if (!saved.file)
        return false;
    struct chosen_classes chosen = classes_within(&job->table, job->limits);
    render_chosen_classes(&saved, &job->table, &chosen, job->is_coarse);
    render_chosen_classes(&job->out, &job->table, &chosen, job->is_coarse);
    vector_free(&chosen.classes);
    return result_close(saved.file, path, &job->error);
}

static bool aggregate(struct job *job)
{
    struct aggregation aggregation;
    struct error cause;
    if (!aggregate_rows(&job->table, &aggregation, &cause))
        return error_set(&job->error, "%s:%s", option_or(job, "task", "trace"), cause.message);
    if (!table_save(&job->table, tgp_write_tasks, option_or(job, "output", AGGREGATED_FILE),
                    &job->error))
        return false;
    render_aggregation(&job->out, aggregation);
    return true;
}

static bool save_filtered(struct job *job, const char *input, table_writer *write, const char *path)
{
    bool is_absent = names_tgp_files(job->invocation) && !option_value(job->invocation, input);
    return is_absent || table_save(&job->table, write, path, &job->error);
}

static bool filter(struct job *job)
{
    struct task_table *table = &job->table;
    size_t switches_before = table->switches.count;
    size_t cpu_before = table->cpu.count;
    drop_paused_measurements(table, &table->switches);
    drop_paused_measurements(table, &table->cpu);
    bool ok = save_filtered(job, "context-switches", tgp_write_switches,
                            option_or(job, "outcs", FILTERED_SWITCH_FILE)) &&
              save_filtered(job, "cpu", tgp_write_filtered_cpu,
                            option_or(job, "outcpu", FILTERED_CPU_FILE));
    if (ok)
        render_filtering(&job->out, table, switches_before, cpu_before);
    return ok;
}

static int run_diagnose(const struct invocation *invocation)
{
    struct job job = {.invocation = invocation};
    return take_number(&job, "central-granularity", 1e5, &job.centre)
               ? run_job(&job, "task", diagnose)
               : EXIT_USAGE;
}

static int run_fine(const struct invocation *invocation)
{
    struct job job = {invocation, .limits.max_count = INT64_MAX};
    bool ok = take_number(&job, "max-granularity", 1e8, &job.limits.max_size) &&
              take_number(&job, "max-gran-diff", 1e8, &job.limits.max_spread) &&
              take_number(&job, "min-task-spawned", 0, &job.limits.min_count);
    return ok ? run_job(&job, "task", choose_classes) : EXIT_USAGE;
}

static int run_coarse(const struct invocation *invocation)
{
    struct job job = {invocation, .limits.max_spread = INT64_MAX, .is_coarse = true};
    bool ok = take_number(&job, "min-granularity", 1e9, &job.limits.min_size) &&
              take_number(&job, "max-granularity", 1e11, &job.limits.max_size) &&
              take_number(&job, "min-task-spawned", 1, &job.limits.min_count) &&
              take_number(&job, "max-task-spawned", 100, &job.limits.max_count);
    return ok ? run_job(&job, "task", choose_classes) : EXIT_USAGE;
}

static int run_aggregate(const struct invocation *invocation)
{
    return run_job(&(struct job){.invocation = invocation}, "task", aggregate);
}

static int run_filter(const struct invocation *invocation)
{
    return run_job(&(struct job){.invocation = invocation}, "garbage-collector", filter);
}

static const struct option_spec diagnose_options[] = {
    TASK_FILE,
    SWITCH_FILE,
    CPU_FILE,
    {"specific-class", 's', "CLASS", "only this class (null, for all)"},
    {"central-granularity", 'g', "N", "count the tasks within a factor of ten of this (100000)"},
    OUTPUT_FILE(DIAGNOSIS_FILE),
    {0},
};

static const struct verb diagnose_verb = {
    .name = "granularity diagnose",
    .operands = "[TRACE]",
    .description = "Percentiles of the tasks' sizes, and the mean context switches and CPU use "
                   "while they ran.",
    .examples = "  strandprof granularity diagnose -t tasks.csv -c cs.csv -p cpu.csv\n",
    .options = {diagnose_options, metric_options},
    .max_operands = 1,
    .run = run_diagnose,
};

static const struct option_spec fine_options[] = {
    TASK_FILE,
    SWITCH_FILE,
    {"max-granularity", 'G', "N", "no task is larger (1e8)"},
    {"max-gran-diff", 'D', "N", "no two tasks differ by more (1e8)"},
    {"min-task-spawned", 'm', "N", "the class has at least so many tasks (0)"},
    OUTPUT_FILE(FINE_FILE),
    {0},
};

static const struct verb fine_verb = {
    .name = "granularity fine",
    .operands = "[TRACE]",
    .description = "The classes that have only small tasks. A trace's sizes are nanoseconds.",
    .examples = "  strandprof granularity fine -G 10000 -m 1000\n",
    .options = {fine_options, metric_options},
    .max_operands = 1,
    .run = run_fine,
};

static const struct option_spec coarse_options[] = {
    TASK_FILE,
    SWITCH_FILE,
    CPU_FILE,
    {"min-granularity", 'g', "N", "no task is smaller (1e9)"},
    {"max-granularity", 'G', "N", "no task is larger (1e11)"},
    {"min-task-spawned", 's', "N", "the class has at least so many tasks (1)"},
    {"max-task-spawned", 'S', "N", "and at most so many (100)"},
    OUTPUT_FILE(COARSE_FILE),
    {0},
};

static const struct verb coarse_verb = {
    .name = "granularity coarse",
    .operands = "[TRACE]",
    .description = "The classes that have only large tasks. A trace's sizes are nanoseconds.",
    .examples = "  strandprof granularity coarse -t tasks.csv -c cs.csv -p cpu.csv\n",
    .options = {coarse_options, metric_options},
    .max_operands = 1,
    .run = run_coarse,
};

static const struct option_spec aggregate_options[] = {
    TASK_FILE, OUTPUT_FILE(AGGREGATED_FILE), {0}};

static const struct verb aggregate_verb = {
    .name = "granularity aggregate",
    .operands = "[TRACE]",
    .description = "Folds each task that ran inline into the task that it ran in.",
    .examples = "  strandprof granularity aggregate -t tasks.csv\n",
    .options = {aggregate_options, metric_options},
    .max_operands = 1,
    .run = run_aggregate,
};

static const struct option_spec filter_file_options[] = {
    SWITCH_FILE,
    CPU_FILE,
    {"garbage-collector", 'g', "FILE", "tgp's gc.csv"},
    {"outcs", 0, "FILE", "where to save the context switches (" FILTERED_SWITCH_FILE ")"},
    {"outcpu", 0, "FILE", "where to save the CPU use (" FILTERED_CPU_FILE ")"},
    {0},
};

static const struct verb filter_verb = {
    .name = "granularity gc-filter",
    .operands = "[TRACE]",
    .description = "Removes the measurements that were taken during garbage collections.",
    .examples = "  strandprof granularity gc-filter -c cs.csv -p cpu.csv -g gc.csv\n",
    .options = {filter_file_options, format_options},
    .max_operands = 1,
    .run = run_filter,
};

const struct verb *const tgp_scripts[] = {&diagnose_verb,  &fine_verb,   &coarse_verb,
                                          &aggregate_verb, &filter_verb, NULL};

#include "base/numbers.h"
#include "cli/messages.h"
#include "cli/reading.h"
#include "launch/counters.h"
#include "launch/launch.h"
#include "load/recording/counter_names.h"
#include "model/machine.h"
#include "optional_parts.h"
#include "render/table.h"

static void add_check(struct table *table, const char *topic, const char *name, bool is_ready,
                      const char *detail)
{
    table_row(table, (struct cell[]){cell_text(topic), cell_text(name), cell_boolean(is_ready),
                                     cell_text(arena_printf(&table->out->texts, "%s", detail))});
}

static void describe_recording(struct table *table, const struct trace *trace)
{
    bool is_fast = trace->processes.items[0].has_processor_clock;
    add_check(table, "clock", is_fast ? "the processor's counter" : "CLOCK_MONOTONIC", true,
              is_fast ? ""
                      : "costs more for each event; in use because of STRANDPROF_CLOCK or the "
                        "kernel's clocksource");
    add_check(table, "cores",
              arena_printf(&table->out->texts, "%g usable of %u", trace_usable_cores(trace),
                           trace->machine.online_cpus),
              true, "");
}

/* Only a real recording shows that the libraries load, and which clock they choose. */
static bool check_recorder(struct table *table)
{
    struct trace trace;
    trace_init(&trace);
    struct launch_options options = {.command = (char *[]){"/bin/sh", "-c", ":", NULL}};
    struct launch_result result;
    struct error error;
    bool ok = launch_and_load(&options, &trace, &(struct load_options){0}, &result, &error);
    add_check(table, "recorder", "a trial run", ok, ok ? "" : error.message);
    if (ok)
        describe_recording(table, &trace);
    trace_free(&trace);
    return ok;
}

static void check_parts(struct table *table)
{
    for (size_t i = 0; i < COUNT_OF(optional_parts); i++) {
        const struct optional_part *part = &optional_parts[i];
        add_check(table, "built", part->name, !*part->remedy,
                  *part->remedy
                      ? arena_printf(&table->out->texts, "install %s, and build strandprof again",
                                     part->remedy)
                      : "");
    }
}

static void check_counters(struct table *table)
{
    for (size_t i = 0; i < TASKPROF_COUNTERS; i++) {
        struct error error;
        bool is_ready = counter_is_available(taskprof_counter_names[i], &error);
        add_check(table, "counter", taskprof_counter_names[i], is_ready,
                  is_ready ? "" : error.message);
    }
}

static int run(const struct invocation *invocation)
{
    static const struct column columns[] = {
        {"topic", "topic"}, {"name", "name"}, {"ready", "ready"}, {"detail", "detail"}};
    struct output out;
    if (!output_for(invocation, stdout, &out))
        return EXIT_USAGE;
    output_begin(&out);
    output_field(&out, "version", cell_text(STRANDPROF_VERSION));
    output_line(&out, STYLE_STRONG, "strandprof " STRANDPROF_VERSION);
    struct table table = table_begin(&out, "checks", columns, COUNT_OF(columns));
    bool can_record = check_recorder(&table);
    check_parts(&table);
    check_counters(&table);
    table_end(&table);
    output_end(&out);
    return can_record ? EXIT_SUCCESS : EXIT_FAILURE;
}

static const struct option_spec options[] = {
    {"format", 0, "FORMAT", "text (the default), csv or json"}, {0}};

static const struct verb doctor_verb = {
    .name = "doctor",
    .rank = 900,
    .summary = "What this installation and this machine can record",
    .operands = "",
    .description =
        "Makes a trial recording, and lists the clock in use, the adapters that were built and "
        "the\n"
        "counters that this user can measure, with the cure for what is missing. The exit status\n"
        "is 1 if nothing can be recorded.",
    .examples = "  strandprof doctor\n",
    .options = {options},
    .run = run,
};
VERB(doctor_verb);

#include "cli/tgp/table_io.h"

#include "analyze/granularity/trace_table.h"
#include "cli/messages.h"
#include "cli/reading.h"
#include "cli/result_files.h"
#include "load/tgp/files.h"

#include <errno.h>
#include <unistd.h>

bool table_from_trace(struct task_table *table, const struct invocation *invocation,
                      struct error *error)
{
    struct load_options options = {
        .keep_slices = true, .keep_objects = true, .metric = option_value(invocation, "metric")};
    struct trace trace;
    bool ok = read_trace(&trace, invocation->operands[0], options, error);
    if (ok)
        task_table_from_trace(table, &trace);
    if (ok && trace_has_note(&trace, NOTE_INCOMPLETE))
        say("the trace is incomplete, so only the tasks that ended in it count");
    trace_free(&trace);
    return ok;
}

bool names_tgp_files(const struct invocation *invocation)
{
    return option_value(invocation, "task") || option_value(invocation, "context-switches") ||
           option_value(invocation, "cpu") || option_value(invocation, "garbage-collector");
}

static bool read_pauses(struct task_table *table, const char *path, struct error *error)
{
    /* tgp writes none for a run without a collection. */
    if (access(path, F_OK) != 0 && errno == ENOENT) {
        say("%s does not exist, so there is no pause to filter out", path);
        return true;
    }
    size_t unpaired;
    bool ok = tgp_read_pauses(table, path, &unpaired, error);
    if (ok && unpaired)
        say("%s: starts or ends left out for lack of a partner: %zu", path, unpaired);
    return ok;
}

bool table_for(struct task_table *table, const struct invocation *invocation, struct error *error)
{
    if (!names_tgp_files(invocation))
        return table_from_trace(table, invocation, error);
    const char *tasks = option_value(invocation, "task");
    const char *switches = option_value(invocation, "context-switches");
    const char *cpu = option_value(invocation, "cpu");
    const char *pauses = option_value(invocation, "garbage-collector");
    return (!tasks || tgp_read_tasks(table, tasks, error)) &&
           (!switches || tgp_read_switches(table, switches, error)) &&
           (!cpu || tgp_read_cpu(table, cpu, error)) &&
           (!pauses || read_pauses(table, pauses, error));
}

bool table_save(const struct task_table *table, table_writer *write, const char *path,
                struct error *error)
{
    FILE *file = result_open(path, error);
    if (!file)
        return false;
    char buffer[128 << 10];
    setvbuf(file, buffer, _IOFBF, sizeof buffer);
    write(file, table);
    return result_close(file, path, error);
}

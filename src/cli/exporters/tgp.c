/* A directory with the files that tgp's profiler writes. */
#include "base/numbers.h"
#include "cli/exporter.h"
#include "cli/messages.h"
#include "cli/result_files.h"
#include "cli/tgp/table_io.h"
#include "render/tgp_files.h"

#include <unistd.h>

static int run(const struct invocation *invocation, const char *directory)
{
    static const struct {
        const char *name;
        table_writer *write;
    } files[] = {{"tasks.csv", tgp_write_tasks},
                 {"cs.csv", tgp_write_switches},
                 {"cpu.csv", tgp_write_cpu},
                 {"gc.csv", tgp_write_pauses}};
    struct task_table table = {0};
    struct error error;
    bool ok =
        table_from_trace(&table, invocation, &error) && result_make_directory(directory, &error);
    for (size_t i = 0; ok && i < COUNT_OF(files); i++) {
        char *path = memory_printf("%s/%s", directory, files[i].name);
        ok = table_save(&table, files[i].write, path, &error);
        free(path);
    }
    /* One from an earlier export would not go with these tasks. */
    char *contexts = memory_printf("%s/tasks-contexts.csv", directory);
    if (ok && table.contexts.count)
        ok = table_save(&table, tgp_write_contexts, contexts, &error);
    else if (ok)
        unlink(contexts);
    free(contexts);
    task_table_free(&table);
    return ok ? EXIT_SUCCESS : fail(&error);
}

static const struct exporter tgp_exporter = {
    .name = "tgp", .run = run, .max_traces = 1, .takes_metric = true};
EXPORTER(tgp_exporter);

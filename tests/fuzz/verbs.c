#include "fuzz.h"

#include "base/numbers.h"
#include "cli/verb.h"

#include <string.h>

FILE *create_file(const char *path)
{
    FILE *file = fopen(path, "w");
    if (!file)
        abort();
    return file;
}

void write_file(const char *path, const char *bytes, size_t length)
{
    FILE *file = create_file(path);
    if (fwrite(bytes, 1, length, file) != length || fclose(file) != 0)
        abort();
}

static ssize_t inspect(void *is_for_terminal, const char *bytes, size_t length)
{
    if (*(bool *)is_for_terminal && memchr(bytes, '\033', length))
        abort();
    return (ssize_t)length;
}

static FILE *open_inspector(bool *is_for_terminal)
{
    return fopencookie(is_for_terminal, "w", (cookie_io_functions_t){.write = inspect});
}

void run_verb(const char *line)
{
    char *copy = memory_copy_text(line);
    VECTOR(char *) words = {0};
    for (char *rest = copy; rest;)
        vector_push(&words, strsep(&rest, " "));
    vector_push(&words, NULL);

    FILE *real_stdout = stdout;
    FILE *real_stderr = stderr;
    bool is_shown = !strstr(line, "export");
    bool always = true;
    stdout = open_inspector(&is_shown);
    stderr = open_inspector(&always);
    verb_run((int)words.count - 1, words.items);
    fclose(stdout);
    fclose(stderr);
    stdout = real_stdout;
    stderr = real_stderr;

    vector_free(&words);
    free(copy);
}

void run_any_verb(const char *trace, size_t choice)
{
    static const char *const verbs[] = {
        "report",
        "report --format json",
        "report --from 2ms --to 9ms",
        "summary",
        "parallelism",
        "path",
        "path --dot",
        "whatif",
        "scale",
        "overhead",
        "granularity",
        "locks",
        "frames",
        "queues",
        "by name,thread,critical",
        "by parent --dot",
        "events",
        "flame --format svg",
        "flame --weight critical --split thread",
        "export --to chrome",
        "export --to perfetto",
        "export --to pprof",
        "export --to tfpx",
        "export --to tfprof",
        "export --to csv --min-duration 1us",
        "export --to tgp -o exported",
    };
    choice %= COUNT_OF(verbs) + 1;
    if (choice == COUNT_OF(verbs)) {
        view_trace(trace);
        return;
    }
    char *line = memory_printf("%s %s", verbs[choice], trace);
    run_verb(line);
    free(line);
}

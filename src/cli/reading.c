#include "cli/reading.h"

#include "base/numbers.h"
#include "cli/messages.h"
#include "cli/option_numbers.h"
#include "cli/progress.h"
#include "format/layout.h"

#include <ctype.h>
#include <glob.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

// clang-format off
#define WINDOW_OPTIONS \
    {"from", 0, "TIME", "leave out what came before this time of the run, such as 1.5s"}, \
    {"to", 0, "TIME", "leave out what came after"}
#define INPUT_OPTIONS WINDOW_OPTIONS, \
    {"taskflow-version", 0, "VERSION", "the Taskflow that wrote a .tfp file, such as 3.7"}, {0}
#define FORMAT_OPTIONS {"format", 0, "FORMAT", "text (the default), csv or json"}, INPUT_OPTIONS
// clang-format on

const struct option_spec window_options[] = {WINDOW_OPTIONS, {0}};
const struct option_spec input_options[] = {INPUT_OPTIONS};
const struct option_spec format_options[] = {FORMAT_OPTIONS};
const struct option_spec metric_options[] = {
    {"metric", 0, "COUNTER", "use a recorded counter in place of time"}, FORMAT_OPTIONS};

/* How traces are read, and what the shell was started with. */
static struct input {
    const char *taskflow_version;
    struct time_window window;
} input, held_input;
static const char *held_path;

static bool is_input_option(const struct option_spec *spec)
{
    for (const struct option_spec *each = input_options; each->name; each++)
        if (strcmp(each->name, spec->name) == 0 && strcmp(each->help, spec->help) == 0)
            return true;
    return false;
}

bool reads_traces_as_they_are(void)
{
    return !input.taskflow_version && window_is_whole(input.window);
}

void spell_input_options(text_vector *words, struct arena *texts)
{
    if (input.taskflow_version)
        vector_push(words, arena_printf(texts, "--taskflow-version=%s", input.taskflow_version));
    if (input.window.from_ns)
        vector_push(words, arena_printf(texts, "--from=%" PRId64 "ns", input.window.from_ns));
    if (window_or_whole(input.window).to_ns != INT64_MAX)
        vector_push(words, arena_printf(texts, "--to=%" PRId64 "ns", input.window.to_ns));
}

bool names_a_time(const struct given_option *option)
{
    return isdigit((unsigned char)*option->value) || *option->value == '.';
}

/* `export` has a --to of its own, which takes a word. */
static bool read_window(const struct invocation *invocation, struct time_window *wanted)
{
    *wanted = (struct time_window){0, INT64_MAX};
    VECTOR_EACH(option, &invocation->options) {
        const char *name = option->spec->name;
        int64_t *edge_ns = strcmp(name, "from") == 0 ? &wanted->from_ns
                           : strcmp(name, "to") == 0 ? &wanted->to_ns
                                                     : NULL;
        if (edge_ns && (is_input_option(option->spec) || names_a_time(option)) &&
            !option_time(invocation->verb, name, option->value, edge_ns))
            return false;
    }
    wanted->from_ns = max_i64(wanted->from_ns, held_input.window.from_ns);
    wanted->to_ns = min_i64(wanted->to_ns, window_or_whole(held_input.window).to_ns);
    if (wanted->from_ns >= wanted->to_ns)
        usage_error(invocation->verb, "--from has to come before --to");
    return wanted->from_ns < wanted->to_ns;
}

void hold_input(const char *path)
{
    held_path = path;
    held_input = path ? input : (struct input){0};
}

bool reads_held_input(void)
{
    return input.taskflow_version == held_input.taskflow_version &&
           input.window.from_ns == held_input.window.from_ns &&
           input.window.to_ns == held_input.window.to_ns;
}

bool take_input_options(const struct invocation *invocation)
{
    const char *version = option_value(invocation, "taskflow-version");
    input.taskflow_version = version ? version : held_input.taskflow_version;
    return read_window(invocation, &input.window);
}

bool output_for(const struct invocation *invocation, FILE *file, struct output *out)
{
    static const char *const names[] = {
        [OUTPUT_TEXT] = "text", [OUTPUT_CSV] = "csv", [OUTPUT_JSON] = "json"};
    if (!take_input_options(invocation))
        return false;
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    *out = (struct output){.file = file,
                           .colour = isatty(fileno(file)) && !(no_colour && *no_colour) &&
                                     !(terminal && strcmp(terminal, "dumb") == 0)};
    const char *wanted = option_value(invocation, "format");
    for (; out->format < COUNT_OF(names); out->format++)
        if (!wanted || strcasecmp(wanted, names[out->format]) == 0)
            return true;
    usage_error(invocation->verb, "the format is text, csv or json, not '%s'", wanted);
    return false;
}

static char *newest_recording(void)
{
    glob_t found;
    if (glob("*" RECORDING_SUFFIX, 0, NULL, &found) != 0)
        return NULL;
    const char *newest = NULL;
    int64_t newest_ns = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct stat status;
        if (stat(found.gl_pathv[i], &status) != 0 || !S_ISDIR(status.st_mode))
            continue;
        int64_t changed_ns = status.st_mtim.tv_sec * INT64_C(1000000000) + status.st_mtim.tv_nsec;
        if (!newest || changed_ns > newest_ns ||
            (changed_ns == newest_ns && strverscmp(found.gl_pathv[i], newest) > 0)) {
            newest = found.gl_pathv[i];
            newest_ns = changed_ns;
        }
    }
    char *path = newest ? memory_copy_text(newest) : NULL;
    globfree(&found);
    return path;
}

char *find_trace(const char *path, struct error *error)
{
    path = path ? path : held_path;
    char *found = path ? memory_copy_text(path) : newest_recording();
    if (!found)
        error_set(error, "no recording in this directory; name one, or make one with: "
                         "strandprof run PROGRAM");
    return found;
}

bool read_trace_silently(struct trace *trace, const char *path, struct load_options options,
                         struct error *error)
{
    trace_init(trace);
    options.taskflow_version = input.taskflow_version;
    options.window = input.window;
    char *found = find_trace(path, error);
    bool ok = found && trace_load(trace, found, &options, error);
    free(found);
    return ok;
}

bool read_trace(struct trace *trace, const char *path, struct load_options options,
                struct error *error)
{
    options.progress = progress_show;
    bool ok = read_trace_silently(trace, path, options, error);
    progress_done();
    return ok;
}

int answer_on_stdout(const struct invocation *invocation, size_t trace_operand,
                     answer_function *answer)
{
    struct output out;
    if (!output_for(invocation, stdout, &out))
        return EXIT_USAGE;
    struct error error;
    return answer(invocation, invocation->operands[trace_operand], &out, &error) ? EXIT_SUCCESS
                                                                                 : fail(&error);
}

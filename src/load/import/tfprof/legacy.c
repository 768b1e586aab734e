/* The .tfp of Taskflow 3.0 to 4.0: nested counts and fixed-width fields, with no header. */
#include "load/import/tfprof/executor.h"
#include "load/import/tfprof/task_types.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    COUNT_BYTES = 8,
    EXECUTOR_BYTES = 24,
    TASK_BYTES = 28,    /* without the name */
    MAX_COUNT = 1 << 24 /* of executors, workers or levels */
};

struct legacy_reader {
    struct import *import;
    struct input *input;
    string_id types[TASK_TYPE_LIMIT]; /* "type 3", until all the numbers have been seen */
    uint32_t seen_types;
};

static bool recognises(const char *bytes, size_t length)
{
    struct input start = {.next = bytes};
    uint64_t executors = length >= COUNT_BYTES ? take_number(&start, COUNT_BYTES) : MAX_COUNT;
    if (!executors)
        return length == COUNT_BYTES;
    if (executors >= MAX_COUNT || length < COUNT_BYTES + EXECUTOR_BYTES)
        return executors < MAX_COUNT;
    start.next += EXECUTOR_BYTES - COUNT_BYTES;
    return take_number(&start, COUNT_BYTES) < MAX_COUNT;
}

static bool read_count(struct input *input, const char *what, uint64_t limit, uint64_t *count)
{
    if (!input_need(input, COUNT_BYTES))
        return false;
    *count = take_number(input, COUNT_BYTES);
    return *count <= limit ||
           input_damaged(input, input->next - COUNT_BYTES,
                         "%" PRIu64 " %s are more than the limit of %" PRIu64, *count, what, limit);
}

static bool read_task(struct legacy_reader *reader, thread_id worker, uint32_t level)
{
    struct input *input = reader->input;
    uint64_t length;
    if (!read_count(input, "bytes in a name", MAX_ITEM_BYTES, &length) ||
        !input_need(input, length + TASK_BYTES - COUNT_BYTES))
        return false;
    const char *name = input->next;
    input->next += length;
    uint64_t type = take_number(input, 4);
    int64_t begin_ns = (int64_t)take_number(input, 8);
    int64_t end_ns = (int64_t)take_number(input, 8);
    if (type >= TASK_TYPE_LIMIT)
        return input_damaged(input, name + length, "no task type has the number %" PRIu64, type);
    if (!task_times_are_valid(begin_ns, end_ns))
        return input_damaged(input, name + length + 4,
                             "a task cannot run from %" PRId64 " ns to %" PRId64 " ns", begin_ns,
                             end_ns);
    reader->seen_types |= 1U << type;
    add_task(reader->import, worker, level,
             import_site(reader->import, reader->types[type], name, length), begin_ns, end_ns);
    return true;
}

static bool read_worker(struct legacy_reader *reader, struct executor *executor, uint32_t number)
{
    uint64_t levels;
    if (!read_count(reader->input, "levels", MAX_COUNT, &levels))
        return false;
    thread_id worker = executor_worker(executor, number);
    for (uint32_t level = 0; level < levels; level++) {
        uint64_t tasks;
        if (!read_count(reader->input, "tasks", UINT32_MAX, &tasks))
            return false;
        for (; tasks; tasks--)
            if (!read_task(reader, worker, level))
                return false;
    }
    return true;
}

static bool read_executor(struct legacy_reader *reader)
{
    struct input *input = reader->input;
    if (!input_need(input, EXECUTOR_BYTES))
        return false;
    uint64_t number = take_number(input, 8);
    int64_t origin_ns = (int64_t)take_number(input, 8);
    if (!task_times_are_valid(origin_ns, origin_ns))
        return input_damaged(input, input->next - 8, "an executor cannot start at %" PRId64 " ns",
                             origin_ns);
    struct executor executor = executor_begin(reader->import);
    uint64_t workers = 0;
    bool ok = read_count(input, "workers", MAX_COUNT, &workers);
    for (uint32_t worker = 0; ok && worker < workers; worker++)
        ok = read_worker(reader, &executor, worker);
    executor_end_numbered(&executor, number, origin_ns);
    return ok;
}

/* Distinct sites stay distinct, so each keeps its id. */
static void rename_types(struct trace *trace, const string_id *old_names,
                         const string_id *new_names)
{
    size_t count = trace->sites.count;
    trace->sites.count = 1;
    map_free(&trace->site_by_hash);
    for (site_id id = 1; id < count; id++) {
        struct site site = trace->sites.items[id];
        size_t number = 0;
        while (old_names[number] != site.type)
            number++;
        site.type = new_names[number];
        trace_intern_site(trace, site);
    }
}

/* `given` is the user's word, or NULL. */
static void name_types(const struct legacy_reader *reader, const struct numbering *given)
{
    struct trace *trace = reader->import->trace;
    uint32_t seen = reader->seen_types;
    const struct numbering *numbering = given ? given : likeliest_numbering(seen);
    if (!numbering || !numbering_fits(numbering, seen)) {
        trace_add_note(trace, NOTE_CAVEAT,
                       "Task types are shown as numbers: they are not those that Taskflow %s "
                       "records.",
                       given ? given->versions : "3.0 to 4.0");
        return;
    }
    string_id names[TASK_TYPE_LIMIT] = {0};
    for (unsigned number = 0; number < TASK_TYPE_LIMIT; number++) {
        if (!(seen >> number & 1))
            continue;
        bool is_guess = !given && !type_is_certain(seen, number);
        char name[32];
        snprintf(name, sizeof name, "%s%s", numbering->names[number], is_guess ? "?" : "");
        names[number] = string_intern(&trace->strings, name);
        if (is_guess)
            trace_add_note(trace, NOTE_CAVEAT,
                           "A type with a question mark is a guess, right for Taskflow %s: the "
                           "file does not say which version wrote it. Give --taskflow-version.",
                           numbering->versions);
    }
    rename_types(trace, reader->types, names);
}

static void read_file(struct import *import)
{
    struct input *input = &import->input;
    const char *version = import->options->taskflow_version;
    const struct numbering *given = version ? numbering_of_version(version, input->error) : NULL;
    if (version && !given) {
        input->state = INPUT_FAILED;
        return;
    }
    struct legacy_reader reader = {.import = import, .input = input};
    for (unsigned number = 0; number < TASK_TYPE_LIMIT; number++) {
        char name[16];
        snprintf(name, sizeof name, "type %u", number);
        reader.types[number] = string_intern(&import->trace->strings, name);
    }
    uint64_t executors = take_number(input, COUNT_BYTES);
    while (executors && read_executor(&reader))
        executors--;
    if (!executors)
        read_end_of_executors(input);
    name_types(&reader, given);
    free(import_arrange(import));
}

const struct importer legacy_tfp_importer = {"TFProf", recognises, read_file};

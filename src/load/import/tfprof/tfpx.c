/* The .tfp of Taskflow 4.1 and later: a header, and for each executor its names and then blocks of
 * tasks in microseconds. */
#include "base/varint.h"
#include "load/import/tfprof/executor.h"

#include <inttypes.h>

#define MAGIC "TFPX"

enum {
    HEADER_BYTES = 12,
    EXECUTOR_BYTES = 24,
    BLOCK_BYTES = 12,
    NAME_FIELDS_BYTES = 5,
    NAME_LENGTH_BITS = 5,
    TYPE_LIMIT = 8
};

#define MAX_TIME_US (MAX_TIME_NS / 1000)

struct tfpx_reader {
    struct import *import;
    struct input *input;
    string_id types[TYPE_LIMIT];
    VECTOR(char) names; /* of the executor at hand */
};

static bool recognises(const char *bytes, size_t length)
{
    (void)length;
    return strncmp(bytes, MAGIC, strlen(MAGIC)) == 0;
}

/* Its length is not trusted, so the table grows only as its bytes arrive. */
static bool read_names(struct tfpx_reader *reader, size_t length)
{
    struct input *input = reader->input;
    vector_reserve(&reader->names, 1);
    for (reader->names.count = 0; reader->names.count < length;) {
        if (!input_need(input, 1))
            return false;
        size_t part = length - reader->names.count;
        part = part < input_available(input) ? part : input_available(input);
        vector_reserve(&reader->names, reader->names.count + part);
        memcpy(reader->names.items + reader->names.count, input->next, part);
        reader->names.count += part;
        input->next += part;
    }
    return true;
}

static bool read_task(struct tfpx_reader *reader, thread_id worker, uint32_t level,
                      uint64_t *begin_us)
{
    struct input *input = reader->input;
    input_has(input, 2 * VARINT_MAX_BYTES + NAME_FIELDS_BYTES);
    const char *start = input->next;
    uint64_t step_us;
    uint64_t duration_us;
    const char *name_fields =
        (const char *)varint_get(varint_get((const uint8_t *)start, &step_us), &duration_us);
    if (name_fields + NAME_FIELDS_BYTES > input->end)
        return input_cut_off(input);
    input->next = name_fields;
    uint64_t offset = take_number(input, 4);
    uint64_t packed = take_number(input, 1);
    uint64_t length = packed & ((1U << NAME_LENGTH_BITS) - 1);

    if (length && offset + length > reader->names.count)
        return input_damaged(input, name_fields, "a task's name lies outside the table of names");
    if (step_us > MAX_TIME_US || duration_us > MAX_TIME_US ||
        *begin_us + step_us + duration_us > MAX_TIME_US)
        return input_damaged(input, start, "a task's time is out of range");
    *begin_us += step_us;
    site_id site = import_site(reader->import, reader->types[packed >> NAME_LENGTH_BITS],
                               reader->names.items + (length ? offset : 0), length);
    add_task(reader->import, worker, level, site, (int64_t)*begin_us * 1000,
             (int64_t)(*begin_us + duration_us) * 1000);
    return true;
}

static bool read_block(struct tfpx_reader *reader, struct executor *executor, uint64_t origin_us)
{
    struct input *input = reader->input;
    if (!input_need(input, BLOCK_BYTES))
        return false;
    thread_id worker = executor_worker(executor, (uint32_t)take_number(input, 4));
    uint32_t level = (uint32_t)take_number(input, 4);
    uint64_t begin_us = origin_us;
    for (uint64_t tasks = take_number(input, 4); tasks; tasks--)
        if (!read_task(reader, worker, level, &begin_us))
            return false;
    return true;
}

static bool read_executor(struct tfpx_reader *reader)
{
    struct input *input = reader->input;
    if (!input_need(input, EXECUTOR_BYTES))
        return false;
    uint64_t number = take_number(input, 8);
    uint64_t origin_us = take_number(input, 8);
    if (origin_us > MAX_TIME_US)
        return input_damaged(input, input->next - 8, "an executor's time is out of range");
    uint64_t name_bytes = take_number(input, 4);
    uint64_t blocks = take_number(input, 4);
    struct executor executor = executor_begin(reader->import);
    bool ok = read_names(reader, name_bytes);
    for (; ok && blocks; blocks--)
        ok = read_block(reader, &executor, origin_us);
    executor_end_numbered(&executor, number, (int64_t)origin_us * 1000);
    return ok;
}

static bool read_executors(struct tfpx_reader *reader)
{
    struct input *input = reader->input;
    if (!input_need(input, HEADER_BYTES))
        return false;
    input->next += strlen(MAGIC);
    uint64_t version = take_number(input, 2);
    uint64_t flags = take_number(input, 2);
    if (version != 1 || flags)
        return input_damaged(input, input->next - 4,
                             "this is TFPX version %" PRIu64 " with flags %" PRIu64
                             ", and only version 1 with none is known",
                             version, flags);
    for (uint64_t executors = take_number(input, 4); executors; executors--)
        if (!read_executor(reader))
            return false;
    return read_end_of_executors(input);
}

static void read_file(struct import *import)
{
    static const char *const type_names[TYPE_LIMIT] = {"static", "subflow", "condition", "module",
                                                       "async",  "type 5",  "type 6",    "type 7"};
    struct tfpx_reader reader = {.import = import, .input = &import->input};
    for (size_t type = 0; type < TYPE_LIMIT; type++)
        reader.types[type] = string_intern(&import->trace->strings, type_names[type]);
    read_executors(&reader);
    vector_free(&reader.names);
    trace_add_note(import->trace, NOTE_CAVEAT,
                   "This format keeps whole microseconds and 31 bytes of a name, and leaves out "
                   "workers that ran nothing.");
    free(import_arrange(import));
}

const struct importer tfpx_importer = {"TFProf", recognises, read_file};

/* The JSON of Taskflow up to 4.0: executors, which hold rows of tasks, one for each worker and
 * level. Keys may come in any order, since people pass these files through other tools. */
#include "load/import/json/stream.h"
#include "load/import/tfprof/executor.h"

enum {
    MAX_RAW_NAME_BYTES = 64 << 10,
    MAX_RAW_TASK_BYTES = MAX_RAW_NAME_BYTES + 128
};

struct json_reader {
    struct import *import;
    struct json_stream stream;
    uint64_t executors, busy_executors;
    bool has_fractions; /* of a microsecond, so Taskflow did not write it */
    string_id executor_name;
    struct executor executor;
    uint32_t worker, level; /* of the row at hand */
};

static bool recognises(const char *bytes, size_t length)
{
    const char *first = bytes + strspn(bytes, " \t\r\n");
    const char *key = first + strspn(first, " \t\r\n[]{},");
    if (*first != '[')
        return false;
    if (key == bytes + length)
        return strchr(first, '}');
    return strncmp(key, "\"executor\"", 10) == 0 || strncmp(key, "\"data\"", 6) == 0;
}

/* The thread is filled in when the row ends. */
static void add_row_task(struct json_reader *reader, struct json_text name, struct json_text type,
                         int64_t begin_ns, int64_t end_ns)
{
    struct trace *trace = reader->import->trace;
    string_id type_id = string_intern_bytes(&trace->strings, type.start, type.length);
    slice_id slice = slices_add(&trace->slices);
    trace->slices.site[slice] = import_site(reader->import, type_id, name.start, name.length);
    reader->has_fractions |= begin_ns % 1000 || end_ns % 1000;
    trace->slices.begin_ns[slice] = begin_ns;
    trace->slices.duration_ns[slice] = trace->slices.work_ns[slice] = end_ns - begin_ns;
}

static bool read_span(const struct json *begin, const struct json *end, int64_t *begin_ns,
                      int64_t *end_ns)
{
    return json_microseconds(begin, MAX_TIME_NS, begin_ns) &&
           json_microseconds(end, MAX_TIME_NS, end_ns) && task_times_are_valid(*begin_ns, *end_ns);
}

/* Takes the text up to a mark, and moves past the mark. */
static bool take_until(const char **next, const char *end, const char *mark, size_t max_length,
                       struct json_text *text)
{
    size_t reach = max_length + strlen(mark);
    const char *found = memmem(*next, reach < (size_t)(end - *next) ? reach : (size_t)(end - *next),
                               mark, strlen(mark));
    if (!found)
        return false;
    *text = (struct json_text){*next, (size_t)(found - *next)};
    *next = found + strlen(mark);
    return true;
}

/* Taskflow does not escape names, so a task in its very layout is taken apart by that layout.
 * Returns false, having read nothing, for any other. */
static bool take_raw_task(struct json_reader *reader)
{
    struct input *input = reader->stream.input;
    input_has(input, MAX_RAW_TASK_BYTES);
    const char *next = input->next;
    struct json_text nothing, name, type;
    struct json begin, end;
    int64_t begin_ns, end_ns;
    if (!take_until(&next, input->end, "{\"span\":[", 0, &nothing) ||
        !take_until(&next, input->end, ",", 20, &begin.text) ||
        !take_until(&next, input->end, "],\"name\":\"", 20, &end.text) ||
        !take_until(&next, input->end, "\",\"type\":\"", MAX_RAW_NAME_BYTES, &name) ||
        !take_until(&next, input->end, "\"}", 20, &type) ||
        !read_span(&begin, &end, &begin_ns, &end_ns))
        return false;
    /* A name that swallowed the next task is damage, and one with escapes that JSON has is JSON. */
    struct json_fault fault;
    if (memmem(name.start, name.length, "{\"span\":[", 9) ||
        (memchr(name.start, '\\', name.length) &&
         json_parse_list(reader->stream.parser, input->next, (size_t)(next - input->next), &fault)))
        return false;
    add_row_task(reader, name, type, begin_ns, end_ns);
    input->next = next;
    return true;
}

/* The last task of a file that is cut off may hold a bare quote or line break, and is no damage. */
static bool is_torn_task(const struct input *input)
{
    return input->is_drained && !memchr(input->next, '}', input_available(input));
}

static bool read_task(void *context)
{
    struct json_reader *reader = context;
    if (take_raw_task(reader))
        return true;
    if (is_torn_task(reader->stream.input))
        return input_cut_off(reader->stream.input);
    const struct json *task = json_read_value(&reader->stream);
    if (!task)
        return false;
    const struct json *span = json_member(task, "span");
    int64_t begin_ns, end_ns;
    if (!span || span->node_count != 3 || !read_span(span + 1, span + 2, &begin_ns, &end_ns))
        return json_reject(&reader->stream, span ? span : task,
                           "a task needs a \"span\" of two times, the earlier one first");
    add_row_task(reader, text_of(json_member(task, "name")), text_of(json_member(task, "type")),
                 begin_ns, end_ns);
    return true;
}

/* The oldest files write "worker 7" for 7. */
static bool read_row_number(struct json_reader *reader, uint32_t *number)
{
    const struct json *value = json_read_value(&reader->stream);
    if (!value)
        return false;
    struct json digits = *value;
    const char *space = memrchr(value->text.start, ' ', value->text.length);
    if (space)
        digits.text = (struct json_text){space + 1, value->text.length -
                                                        (size_t)(space + 1 - value->text.start)};
    return json_index(&digits, number) ||
           json_reject(&reader->stream, value, "a worker or level must be a whole number");
}

static bool read_row_member(void *context, struct json_text key)
{
    struct json_reader *reader = context;
    if (text_is(key, "data"))
        return json_read_array(&reader->stream, read_task, reader);
    if (text_is(key, "worker"))
        return read_row_number(reader, &reader->worker);
    if (text_is(key, "level"))
        return read_row_number(reader, &reader->level);
    return json_skip_value(&reader->stream);
}

static bool read_row(void *context)
{
    struct json_reader *reader = context;
    struct import *import = reader->import;
    struct slices *slices = &import->trace->slices;
    size_t first = slices->count;
    reader->worker = 0;
    reader->level = NO_ID;
    bool ok = json_read_object(&reader->stream, read_row_member, reader);
    for (size_t slice = first; slice < slices->count; slice++) {
        thread_id thread = executor_worker(&reader->executor, reader->worker);
        slices->thread[slice] = thread;
        slices->depth[slice] = reader->level + 1;
        import->lacks_levels.items[thread] |= reader->level == NO_ID;
        import_cover_thread(import, thread, slices->begin_ns[slice] + slices->duration_ns[slice]);
    }
    return ok;
}

static bool read_executor_member(void *context, struct json_text key)
{
    struct json_reader *reader = context;
    if (text_is(key, "data"))
        return json_read_array(&reader->stream, read_row, reader);
    if (!text_is(key, "executor"))
        return json_skip_value(&reader->stream);
    const struct json *name = json_read_value(&reader->stream);
    if (name)
        reader->executor_name = string_intern_bytes(&reader->import->trace->strings,
                                                    name->text.start, name->text.length);
    return name;
}

static bool read_executor(void *context)
{
    struct json_reader *reader = context;
    reader->executor = executor_begin(reader->import);
    reader->executor_name = 0;
    bool ok = json_read_object(&reader->stream, read_executor_member, reader);
    reader->busy_executors += reader->executor.thread_by_worker.count > 0;
    const char *name = trace_text(reader->import->trace, reader->executor_name);
    if (name[strspn(name, "0123456789")])
        executor_end(&reader->executor, name, 0);
    else
        executor_end_numbered(&reader->executor,
                              *name ? strtoull(name, NULL, 10) : reader->executors, 0);
    reader->executors++;
    return ok;
}

static void read_file(struct import *import)
{
    struct json_reader reader = {.import = import, .stream = json_stream_over(&import->input)};
    if (json_read_array(&reader.stream, read_executor, &reader))
        json_read_end(&reader.stream);
    json_stream_free(&reader.stream);
    if (!reader.has_fractions)
        trace_add_note(
            import->trace, NOTE_CAVEAT,
            "This format keeps whole microseconds, and leaves out workers that ran nothing.");
    if (!reader.has_fractions && reader.busy_executors > 1)
        trace_add_note(import->trace, NOTE_CAVEAT,
                       "Each executor's times count from its own start, so they do not line up.");
    free(import_arrange(import));
}

const struct importer tfprof_json_importer = {"TFProf", recognises, read_file};

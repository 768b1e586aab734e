#include "load/import/chrome/tracks.h"

#include "model/chrome_extras.h"

/* Set in an identifier that is a string_id, and not the number itself. */
#define IS_WORD (UINT32_C(1) << 31)

static string_id intern(struct tracks *tracks, const struct json *value)
{
    struct json_text text = text_of(value);
    return string_intern_bytes(&tracks->import->trace->strings, text.start, text.length);
}

static uint32_t identifier_of(struct tracks *tracks, const struct json *value)
{
    uint32_t number = 0;
    return !value || json_index(value, &number) ? number : intern(tracks, value) | IS_WORD;
}

static uint32_t number_in(uint32_t identifier)
{
    return identifier & IS_WORD ? 0 : identifier;
}

static string_id word_in(uint32_t identifier)
{
    return identifier & IS_WORD ? identifier & ~IS_WORD : 0;
}

static uint64_t key_of(uint32_t pid, uint32_t tid)
{
    return (uint64_t)tid << 32 | pid;
}

static uint64_t thread_key(struct tracks *tracks, const struct event *event)
{
    uint32_t pid = identifier_of(tracks, event->pid);
    return key_of(pid, event->tid ? identifier_of(tracks, event->tid) : pid);
}

process_id process_of(struct tracks *tracks, const struct event *event)
{
    struct trace *trace = tracks->import->trace;
    uint32_t pid = identifier_of(tracks, event->pid);
    if (!map_get(&tracks->process_by_pid, pid)) {
        vector_push(&trace->processes,
                    (struct process){.pid = number_in(pid), .program = word_in(pid)});
        map_put(&tracks->process_by_pid, pid, (uint32_t)trace->processes.count);
    }
    return map_get(&tracks->process_by_pid, pid) - 1;
}

thread_id thread_of(struct tracks *tracks, const struct event *event)
{
    uint64_t key = thread_key(tracks, event);
    uint32_t known = map_get(&tracks->thread_by_key, key);
    if (known)
        return known - 1;
    uint32_t tid = key >> 32;
    /* PyTorch's profiler has a process for the one slice that covers its whole trace. */
    bool is_summary = text_is(text_of(event->pid), "Spans");
    thread_id thread =
        import_add_thread(tracks->import, (struct thread){.process = process_of(tracks, event),
                                                          .tid = number_in(tid),
                                                          .name = word_in(tid),
                                                          .is_service = is_summary});
    map_put(&tracks->thread_by_key, key, thread + 1);
    return thread;
}

thread_id async_track_of(struct tracks *tracks, const struct event *event, uint64_t key)
{
    uint32_t known = map_get(&tracks->async_by_key, key);
    if (known)
        return known - 1;
    thread_id thread =
        import_add_thread(tracks->import, (struct thread){.process = process_of(tracks, event),
                                                          .name = intern(tracks, event->name),
                                                          .is_service = true});
    map_put(&tracks->async_by_key, key, thread + 1);
    return thread;
}

void name_process(struct tracks *tracks, const struct event *event)
{
    string_id name = intern(tracks, json_member(event->args, "name"));
    if (name)
        map_put(&tracks->name_by_pid, identifier_of(tracks, event->pid), name);
}

/* Our own export puts it in front, for viewers to show. */
static string_id without_executor(struct tracks *tracks, struct json_text name, string_id executor)
{
    struct string_table *strings = &tracks->import->trace->strings;
    char *prefix = memory_printf("%s: ", string_text(strings, executor));
    size_t length = strlen(prefix);
    if (!executor || name.length < length || memcmp(name.start, prefix, length) != 0)
        length = 0;
    free(prefix);
    return string_intern_bytes(strings, name.start + length, name.length - length);
}

void name_thread(struct tracks *tracks, const struct event *event)
{
    const struct json *name = json_member(event->args, "name");
    const struct json *service = json_member(event->args, CHROME_SERVICE_ARGUMENT);
    /* Bazel draws its critical path as a thread, with a copy of each action on it. */
    bool is_summary = text_is(text_of(name), "Critical Path");
    string_id executor = intern(tracks, json_member(event->args, CHROME_EXECUTOR_ARGUMENT));
    vector_push(&tracks->labels,
                (struct thread_label){without_executor(tracks, text_of(name), executor), executor,
                                      is_summary || (service && service->type == JSON_TRUE)});
    map_put(&tracks->label_by_key, thread_key(tracks, event), (uint32_t)tracks->labels.count);
}

static void hand_out_names(struct tracks *tracks)
{
    struct trace *trace = tracks->import->trace;
    for (size_t i = 0; i < tracks->process_by_pid.capacity; i++) {
        struct map_entry entry = tracks->process_by_pid.entries[i];
        string_id name = map_get(&tracks->name_by_pid, entry.key);
        if (entry.value && name)
            trace->processes.items[entry.value - 1].program = name;
    }
    for (size_t i = 0; i < tracks->thread_by_key.capacity; i++) {
        struct map_entry entry = tracks->thread_by_key.entries[i];
        uint32_t tid = entry.key >> 32;
        uint32_t label = map_get(&tracks->label_by_key, entry.key);
        /* uftrace names a thread with its tid as the pid. */
        if (!label && !map_get(&tracks->thread_by_key, key_of(tid, tid)))
            label = map_get(&tracks->label_by_key, key_of(tid, tid));
        if (!entry.value || !label)
            continue;
        struct thread *thread = &trace->threads.items[entry.value - 1];
        thread->name = tracks->labels.items[label - 1].name;
        thread->executor = tracks->labels.items[label - 1].executor;
        thread->is_service |= tracks->labels.items[label - 1].is_service;
    }
}

static void set_apart_threads_without_slices(struct trace *trace)
{
    bool *has_slices = memory_zeroed(trace->threads.count, sizeof *has_slices);
    for (slice_id slice = 0; slice < trace->slices.count; slice++)
        if (trace->slices.kind[slice] == SLICE_TASK)
            has_slices[trace->slices.thread[slice]] = true;
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        trace->threads.items[thread].is_service |= !has_slices[thread];
    free(has_slices);
}

void tracks_finish(struct tracks *tracks)
{
    hand_out_names(tracks);
    set_apart_threads_without_slices(tracks->import->trace);
    map_free(&tracks->process_by_pid);
    map_free(&tracks->name_by_pid);
    map_free(&tracks->thread_by_key);
    map_free(&tracks->label_by_key);
    map_free(&tracks->async_by_key);
    vector_free(&tracks->labels);
}

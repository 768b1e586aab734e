#include "load/import/tfprof/executor.h"

#include <inttypes.h>
#include <stdio.h>

struct executor executor_begin(struct import *import)
{
    struct trace *trace = import->trace;
    if (!trace->processes.count)
        vector_push(&trace->processes, (struct process){.program = trace->command});
    return (struct executor){import, (thread_id)trace->threads.count, {0}};
}

thread_id executor_worker(struct executor *executor, uint32_t worker)
{
    uint32_t known = map_get(&executor->thread_by_worker, worker);
    if (known)
        return known - 1;
    char name[32];
    snprintf(name, sizeof name, "worker %" PRIu32, worker);
    struct import *import = executor->import;
    thread_id thread = import_add_thread(
        import,
        (struct thread){.tid = worker, .name = string_intern(&import->trace->strings, name)});
    map_put(&executor->thread_by_worker, worker, thread + 1);
    return thread;
}

void executor_end(struct executor *executor, const char *name, int64_t origin_ns)
{
    struct trace *trace = executor->import->trace;
    string_id name_id = string_intern(&trace->strings, name);
    int64_t begin_ns = origin_ns;
    int64_t end_ns = origin_ns;
    for (thread_id id = executor->first_thread; id < trace->threads.count; id++) {
        import_cover_thread(executor->import, id, origin_ns);
        widen(&begin_ns, &end_ns, trace->threads.items[id].begin_ns);
        widen(&begin_ns, &end_ns, trace->threads.items[id].end_ns);
    }
    for (thread_id id = executor->first_thread; id < trace->threads.count; id++) {
        struct thread *thread = &trace->threads.items[id];
        thread->executor = name_id;
        thread->begin_ns = begin_ns;
        thread->end_ns = end_ns;
    }
    map_free(&executor->thread_by_worker);
}

void executor_end_numbered(struct executor *executor, uint64_t number, int64_t origin_ns)
{
    char name[32];
    snprintf(name, sizeof name, "executor %" PRIu64, number);
    executor_end(executor, name, origin_ns);
}

bool read_end_of_executors(struct input *input)
{
    return !input_has(input, 1) ||
           input_damaged(input, input->next, "more follows the last executor");
}

#include "load/import/import.h"

#include "load/import/nesting.h"
#include "load/import/slice_order.h"

thread_id import_add_thread(struct import *import, struct thread thread)
{
    thread.begin_ns = INT64_MAX;
    thread.end_ns = INT64_MIN;
    vector_push(&import->trace->threads, thread);
    vector_push(&import->lacks_levels, false);
    return (thread_id)import->trace->threads.count - 1;
}

site_id import_site(struct import *import, string_id type, const char *name, size_t name_length)
{
    struct trace *trace = import->trace;
    string_id name_id = string_intern_bytes(&trace->strings, name, name_length);
    vector_cover(&import->last_site_by_name, name_id);
    site_id *site = &import->last_site_by_name.items[name_id];
    if (!*site || trace->sites.items[*site].type != type)
        *site = trace_intern_site(trace, (struct site){.type = type, .name = name_id});
    return *site;
}

static void settle_bounds(struct import *import)
{
    struct trace *trace = import->trace;
    VECTOR_EACH(thread, &trace->threads) {
        if (thread->begin_ns <= thread->end_ns) {
            import_cover(import, thread->begin_ns);
            import_cover(import, thread->end_ns);
        }
    }
    if (import->begin_ns > import->end_ns)
        import_cover(import, 0);
    int64_t origin_ns = import->begin_ns;
    trace->elapsed_ns = import->end_ns - origin_ns;
    VECTOR_EACH(thread, &trace->threads) {
        bool has_times = thread->begin_ns <= thread->end_ns;
        thread->begin_ns = has_times ? thread->begin_ns - origin_ns : 0;
        thread->end_ns = has_times ? thread->end_ns - origin_ns : 0;
    }
    VECTOR_EACH(process, &trace->processes) {
        process->end_ns = trace->elapsed_ns;
        process->ended_cleanly = true;
    }
    for (size_t sample = 0; sample < trace->samples.count; sample++)
        trace->samples.time_ns[sample] -= origin_ns;
}

slice_id *import_arrange(struct import *import)
{
    settle_bounds(import);
    slice_id *new_ids = order_slices(import);
    nest_slices(import);
    return new_ids;
}

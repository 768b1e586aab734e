#include "model/filter.h"

#include <fnmatch.h>
#include <stdio.h>

bool filter_keeps_all(const struct filter *filter)
{
    return !filter->min_duration_ns && !filter->name && !filter->type && !filter->thread;
}

static bool matches(const char *pattern, const char *text)
{
    return !pattern || fnmatch(pattern, text, 0) == 0;
}

static bool site_passes(const struct trace *trace, const struct filter *filter,
                        const struct site *site)
{
    return matches(filter->type, trace_text(trace, site->type)) &&
           (matches(filter->name, trace_text(trace, site->name)) ||
            matches(filter->name, trace_text(trace, site->function)) ||
            matches(filter->name, basename(trace_text(trace, site->file))));
}

static bool thread_passes(const struct trace *trace, const struct filter *filter,
                          const struct thread *thread)
{
    char tid[16];
    snprintf(tid, sizeof tid, "%u", thread->tid);
    return matches(filter->thread, tid) || matches(filter->thread, trace_text(trace, thread->name));
}

struct thread_filter {
    bool passes;
    VECTOR(uint32_t) new_depths; /* by old depth, for the next slice to begin there */
};

static void filter_slices(struct trace *trace, const struct filter *filter, slice_id *new_ids)
{
    bool *site_wanted = memory_zeroed(trace->sites.count, sizeof *site_wanted);
    for (site_id site = 0; site < trace->sites.count; site++)
        site_wanted[site] = site_passes(trace, filter, &trace->sites.items[site]);
    struct thread_filter *threads = memory_zeroed(trace->threads.count, sizeof *threads);
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        threads[thread].passes = thread_passes(trace, filter, &trace->threads.items[thread]);

    struct slices *table = &trace->slices;
    slice_id *nearest_kept = memory_zeroed(table->count, sizeof *nearest_kept);
    slice_id kept = 0;
    for (slice_id row = 0; row < table->count; row++) {
        struct thread_filter *thread = &threads[table->thread[row]];
        bool passes = thread->passes && site_wanted[table->site[row]] &&
                      table->duration_ns[row] >= filter->min_duration_ns;
        slice_id parent = table->parent[row] == NO_ID ? NO_ID : nearest_kept[table->parent[row]];
        uint32_t old_depth = table->depth[row];
        vector_cover(&thread->new_depths, old_depth + 1);
        uint32_t depth = thread->new_depths.items[old_depth];
        thread->new_depths.items[old_depth + 1] = depth + passes;
        nearest_kept[row] = passes ? kept : parent;
        new_ids[row] = passes ? kept : NO_ID;
        if (!passes)
            continue;
        SLICE_COLUMNS(MOVE_ROW)
        table->parent[kept] = parent;
        table->depth[kept++] = depth;
    }
    table->count = kept;

    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        vector_free(&threads[thread].new_depths);
    free(nearest_kept);
    free(threads);
    free(site_wanted);
}

slice_id *filter_trace(struct trace *trace, const struct filter *filter)
{
    slice_id *new_ids = memory_zeroed(trace->slices.count, sizeof *new_ids);
    filter_slices(trace, filter, new_ids);
    renumber_dimensions(&trace->dimensions, new_ids);
    return new_ids;
}

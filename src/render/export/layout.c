#include "render/export/layout.h"

#include "base/heap.h"

enum {
    FIRST_INVENTED_ID = 1000000000
};

typedef VECTOR(int64_t) end_stack;

struct extra_tracks {
    min_heap by_end; /* of each one's outermost slice */
    uint32_t latest; /* or 0 */
};

struct placer {
    struct layout *layout;
    VECTOR(end_stack) open;      /* by track */
    struct extra_tracks *extras; /* by thread */
};

static bool fits(end_stack *open, int64_t begin_ns, int64_t end_ns)
{
    while (open->count && vector_last(open) <= begin_ns)
        open->count--;
    return !open->count || vector_last(open) >= end_ns;
}

static uint32_t extra_track(struct placer *placer, thread_id thread, int64_t begin_ns,
                            int64_t end_ns)
{
    struct extra_tracks *extras = &placer->extras[thread];
    end_stack *latest = &placer->open.items[extras->latest];
    if (extras->latest && fits(latest, begin_ns, end_ns) && latest->count)
        return extras->latest;
    if (extras->by_end.count && extras->by_end.items[0].key <= begin_ns) {
        extras->latest = heap_pop(&extras->by_end).value;
        placer->open.items[extras->latest].count = 0;
    } else {
        extras->latest = (uint32_t)placer->layout->tracks.count;
        vector_push(&placer->layout->tracks,
                    (struct track){.thread = thread, .lane = (uint32_t)extras->by_end.count + 1});
        vector_cover(&placer->open, extras->latest);
    }
    heap_push(&extras->by_end, end_ns, extras->latest);
    return extras->latest;
}

static void place_slices(struct layout *layout, const struct trace *trace)
{
    const struct slices *slices = &trace->slices;
    struct placer placer = {.layout = layout,
                            .extras = memory_zeroed(trace->threads.count, sizeof *placer.extras)};
    vector_cover(&placer.open, trace->threads.count);
    for (slice_id slice = 0; slice < slices->count; slice++) {
        if (slices->kind[slice] == SLICE_WITHDRAWN)
            continue;
        uint32_t track = slices->thread[slice];
        if (slices->kind[slice] != SLICE_MARK) {
            int64_t begin_ns = slices->begin_ns[slice];
            int64_t end_ns = begin_ns + slices->duration_ns[slice];
            if (!fits(&placer.open.items[track], begin_ns, end_ns))
                track = extra_track(&placer, track, begin_ns, end_ns);
            layout->depth_by_slice[slice] = (uint32_t)placer.open.items[track].count;
            vector_push(&placer.open.items[track], end_ns);
        }
        layout->track_by_slice[slice] = track;
        layout->tracks.items[track].is_used = true;
        layout->tracks.items[track].is_async |= slices->kind[slice] == SLICE_ASYNC;
    }
    VECTOR_EACH(open, &placer.open)
        vector_free(open);
    vector_free(&placer.open);
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        vector_free(&placer.extras[thread].by_end);
    free(placer.extras);
}

/* To Perfetto, id 0 is the idle task, and two threads with one id are one thread. */
static uint32_t unique_id(struct map *taken, uint32_t *last_invented, uint32_t id)
{
    while (!id || map_get(taken, id))
        id = ++*last_invented;
    map_put(taken, id, true);
    return id;
}

static void give_ids(struct layout *layout, const struct trace *trace)
{
    struct map taken = {0};
    uint32_t last_invented = FIRST_INVENTED_ID;
    for (process_id process = 0; process < trace->processes.count; process++)
        layout->pids[process] =
            unique_id(&taken, &last_invented, trace->processes.items[process].pid);
    map_free(&taken);
    VECTOR_EACH(track, &layout->tracks)
        track->tid = unique_id(&taken, &last_invented, trace->threads.items[track->thread].tid);
    map_free(&taken);
}

struct layout layout_of(const struct trace *trace)
{
    struct layout layout = {
        .track_by_slice = memory_zeroed(trace->slices.count, sizeof(uint32_t)),
        .depth_by_slice = memory_zeroed(trace->slices.count, sizeof(uint32_t)),
        .pids = memory_zeroed(trace->processes.count, sizeof(uint32_t)),
    };
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        vector_push(&layout.tracks, (struct track){.thread = thread});
    place_slices(&layout, trace);
    give_ids(&layout, trace);
    return layout;
}

void layout_free(struct layout *layout)
{
    vector_free(&layout->tracks);
    free(layout->track_by_slice);
    free(layout->depth_by_slice);
    free(layout->pids);
}

const char *track_title(struct export_texts *texts, const struct track *track)
{
    struct arena *arena = &texts->labels.texts;
    const struct thread *thread = &texts->trace->threads.items[track->thread];
    const char *title = thread->name ? trace_text(texts->trace, thread->name)
                                     : arena_printf(arena, "thread %u", thread->tid);
    if (thread->executor)
        title = arena_printf(arena, "%s: %s", trace_text(texts->trace, thread->executor), title);
    return track->lane ? arena_printf(arena, "%s (overlap %u)", title, track->lane) : title;
}

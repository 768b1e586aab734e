#include "analyze/frames/bounds.h"

#include "base/numbers.h"

struct search {
    const struct workload *workload;
    const struct slices *slices;
    struct frames *frames;
    VECTOR(struct frame) candidates;
    VECTOR(bool) is_cut_short; /* by candidate */
    uint32_t *owners;          /* by slice: a candidate, from 1 */
};

static int64_t slice_end_ns(const struct slices *slices, slice_id slice)
{
    return slices->begin_ns[slice] + slices->duration_ns[slice];
}

static void gather_candidates(struct search *search)
{
    const struct trace *trace = search->workload->trace;
    const struct slices *slices = search->slices;
    for (slice_id slice = 0; slice < slices->count; slice++) {
        if (trace->sites.items[slices->site[slice]].name != search->frames->name)
            continue;
        if (frame_source_of(trace, slice) == SOURCE_INTERVAL) {
            vector_push(&search->candidates,
                        (struct frame){slice, .begin_ns = slices->begin_ns[slice]});
            vector_push(&search->is_cut_short, false);
            search->owners[slice] = (uint32_t)search->candidates.count;
        }
        uint32_t owner = search->owners[slices_first_stay(slices, slice)];
        if (!owner)
            continue;
        vector_assume_items(&search->candidates);
        vector_assume_items(&search->is_cut_short);
        search->candidates.items[owner - 1].end_ns = slice_end_ns(slices, slice);
        search->candidates.items[owner - 1].end_thread = slices->thread[slice];
        search->is_cut_short.items[owner - 1] |=
            slices->flags[slice] & (SLICE_UNFINISHED | SLICE_CUT);
    }
}

static uint32_t owner_of(const struct search *search, slice_id slice)
{
    const struct slices *slices = search->slices;
    if (slices_first_stay(slices, slice) != slice)
        return search->owners[slices_first_stay(slices, slice)];
    uint32_t own = search->owners[slice];
    uint32_t outer = slices->parent[slice] == NO_ID ? 0 : search->owners[slices->parent[slice]];
    if (!outer)
        return own;
    vector_assume_items(&search->candidates);
    bool is_thread = search->workload->site_flags.items[slices->site[slice]] & TASK_THREAD;
    int64_t end_ns = own ? search->candidates.items[own - 1].end_ns : slice_end_ns(slices, slice);
    return (own || is_thread) && end_ns > search->candidates.items[outer - 1].end_ns ? own : outer;
}

/* Whoever waits for a task waits through its time in the queue too. */
static void begin_tasks_when_ready(struct search *search)
{
    const struct graph *graph = search->workload->graph;
    for (strand_id strand = 0; strand < graph->strands.count; strand++) {
        slice_id slice = graph->strands.slice[strand];
        if (slice == NO_ID || !search->owners[slice] || search->slices->kind[slice] != SLICE_TASK ||
            graph_stretch(graph, strand)->from)
            continue;
        struct frame *frame = &search->candidates.items[search->owners[slice] - 1];
        if (frame->slice == slice && graph->tasks.due_ns[graph->strands.task[strand]])
            frame->begin_ns = min_i64(frame->begin_ns, workload_ready_ns(search->workload, strand));
    }
}

/* Lists the candidates that are whole and inside no other, and gives their slices their numbers. */
static void number_frames(struct search *search)
{
    struct frames *frames = search->frames;
    for (uint32_t i = 0; i < search->candidates.count; i++) {
        if (search->owners[search->candidates.items[i].slice] != i + 1)
            continue;
        if (search->is_cut_short.items[i])
            frames->cut_short++;
        else
            vector_push(&frames->list, search->candidates.items[i]);
    }
    vector_sort(&frames->list, frames_by_begin);
    frame_number *numbers = memory_zeroed(search->candidates.count + 1, sizeof *numbers);
    for (frame_number number = 1; number <= frames->list.count; number++)
        numbers[search->owners[frame_at(frames, number)->slice]] = number;
    for (slice_id slice = 0; slice < search->slices->count; slice++)
        search->owners[slice] = numbers[search->owners[slice]];
    free(numbers);
}

void frames_from_intervals(const struct workload *workload, struct frames *frames)
{
    const struct slices *slices = &workload->trace->slices;
    const struct strands *strands = &workload->graph->strands;
    vector_cover(&frames->by_slice, slices->count);
    struct search search = {workload, slices, frames, .owners = frames->by_slice.items};
    gather_candidates(&search);
    for (slice_id slice = 0; slice < slices->count; slice++)
        search.owners[slice] = owner_of(&search, slice);
    begin_tasks_when_ready(&search);
    number_frames(&search);
    vector_free(&search.candidates);
    vector_free(&search.is_cut_short);
    if (!workload->trace->has_graph)
        return;
    vector_cover(&frames->by_strand, strands->count);
    for (strand_id strand = 0; strand < strands->count; strand++)
        if (strands->slice[strand] != NO_ID)
            frames->by_strand.items[strand] = search.owners[strands->slice[strand]];
    if (frames_have_legs(workload->trace))
        vector_free(&frames->by_slice);
}

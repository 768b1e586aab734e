#include "analyze/frames/bounds.h"

typedef VECTOR(frame_number) number_vector;

struct calendar {
    const struct trace *trace;
    struct frames *frames;
    number_vector *by_process; /* each in the order of time */
};

static process_id process_of(const struct trace *trace, thread_id thread)
{
    return trace->threads.items[thread].process;
}

static void list_frames(const struct trace *trace, enum frame_source source, struct frames *frames)
{
    const struct slices *slices = &trace->slices;
    VECTOR(struct frame) marks = {0};
    for (slice_id slice = 0; slice < slices->count; slice++)
        if (trace->sites.items[slices->site[slice]].name == frames->name &&
            frame_source_of(trace, slice) == source)
            vector_push(&marks, (struct frame){slice, NO_ID, .begin_ns = slices->begin_ns[slice]});
    vector_sort(&marks, frames_by_begin);

    size_t *open_by_process = memory_zeroed(trace->processes.count, sizeof(size_t));
    for (size_t i = 0; i < marks.count; i++) {
        thread_id thread = slices->thread[marks.items[i].slice];
        size_t *open = &open_by_process[process_of(trace, thread)];
        if (*open) {
            marks.items[*open - 1].end_ns = marks.items[i].begin_ns;
            marks.items[*open - 1].end_thread = thread;
        }
        *open = slices->flags[marks.items[i].slice] & SLICE_CUT ? 0 : i + 1;
    }
    free(open_by_process);
    VECTOR_EACH(mark, &marks)
        if (mark->end_thread != NO_ID)
            vector_push(&frames->list, *mark);
    vector_free(&marks);
}

/* The frame that holds the middle of the interval. */
static frame_number frame_during(const struct calendar *calendar, thread_id thread,
                                 int64_t begin_ns, int64_t end_ns)
{
    const number_vector *numbers = &calendar->by_process[process_of(calendar->trace, thread)];
    int64_t middle_ns = begin_ns + (end_ns - begin_ns) / 2;
    size_t begun = 0;
    for (size_t beyond = numbers->count; begun < beyond;) {
        size_t probe = (begun + beyond) / 2;
        if (frame_at(calendar->frames, numbers->items[probe])->begin_ns <= middle_ns)
            begun = probe + 1;
        else
            beyond = probe;
    }
    if (!begun)
        return 0;
    const struct frame *frame = frame_at(calendar->frames, numbers->items[begun - 1]);
    bool outlasts = begin_ns < frame->begin_ns && end_ns > frame->end_ns;
    return outlasts || middle_ns >= frame->end_ns ? 0 : numbers->items[begun - 1];
}

static void assign_strands(const struct calendar *calendar, const struct graph *graph)
{
    const struct strands *strands = &graph->strands;
    vector_cover(&calendar->frames->by_strand, strands->count);
    for (strand_id strand = 0; strand < strands->count; strand++) {
        if (graph_is_junction(graph, strand))
            continue;
        /* Even one of no length comes before the mark that ends it. */
        bool ends_frame = calendar->trace->sites.items[graph_stretch(graph, strand)->to].name ==
                          calendar->frames->name;
        calendar->frames->by_strand.items[strand] =
            frame_during(calendar, strands->thread[strand],
                         min_i64(strands->begin_ns[strand], strands->end_ns[strand] - ends_frame),
                         strands->end_ns[strand]);
    }
}

static void assign_slices(const struct calendar *calendar)
{
    const struct slices *slices = &calendar->trace->slices;
    vector_cover(&calendar->frames->by_slice, slices->count);
    for (slice_id slice = 0; slice < slices->count; slice++)
        calendar->frames->by_slice.items[slice] =
            frame_during(calendar, slices->thread[slice], slices->begin_ns[slice],
                         slices->begin_ns[slice] + slices->duration_ns[slice]);
}

void frames_from_marks(const struct workload *workload, enum frame_source source,
                       struct frames *frames)
{
    const struct trace *trace = workload->trace;
    frames->are_marked = true;
    list_frames(trace, source, frames);
    struct calendar calendar = {trace, frames,
                                memory_zeroed(trace->processes.count, sizeof(number_vector))};
    for (frame_number number = 1; number <= frames->list.count; number++)
        vector_push(&calendar.by_process[process_of(trace, frame_at(frames, number)->end_thread)],
                    number);
    if (trace->has_graph)
        assign_strands(&calendar, workload->graph);
    if (!frames_have_legs(trace))
        assign_slices(&calendar);
    for (process_id process = 0; process < trace->processes.count; process++)
        vector_free(&calendar.by_process[process]);
    free(calendar.by_process);
}

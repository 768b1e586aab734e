#include "analyze/frames/frames.h"

#include "analyze/frames/bounds.h"
#include "base/numbers.h"

struct measuring {
    const struct workload *workload;
    const struct graph *graph;
    struct frames *frames;
    frame_number *owners;
    int64_t *depths;    /* by strand: the heaviest path inside its frame that ends with it */
    strand_id *deepest; /* by frame number */
};

/* A thread that lives through many frames works for the one that woke it, while that lasts. */
static frame_number inherited_frame(const struct measuring *measuring, strand_id strand)
{
    const struct graph *graph = measuring->graph;
    strand_id releaser = measuring->workload->releasers.items[strand];
    bool is_junction = graph_is_junction(graph, strand);
    if (is_junction && releaser != NO_ID && measuring->owners[releaser])
        return measuring->owners[releaser];
    struct strand_list predecessors = graph_predecessors(graph, strand);
    VECTOR_EACH(earlier, &predecessors) {
        frame_number number = measuring->owners[*earlier];
        if (number && (is_junction || graph->strands.end_ns[strand] <=
                                          frame_at(measuring->frames, number)->end_ns))
            return number;
    }
    return 0;
}

static strand_id deepest_predecessor(const struct measuring *measuring, strand_id strand)
{
    strand_id deepest = NO_ID;
    struct strand_list predecessors = graph_predecessors(measuring->graph, strand);
    VECTOR_EACH(earlier, &predecessors)
        if (measuring->owners[*earlier] == measuring->owners[strand] &&
            (deepest == NO_ID || measuring->depths[*earlier] > measuring->depths[deepest]))
            deepest = *earlier;
    return deepest;
}

static void add_strand(struct measuring *measuring, strand_id strand)
{
    const struct strands *strands = &measuring->graph->strands;
    struct frame *frame = frame_at(measuring->frames, measuring->owners[strand]);
    strand_id before = deepest_predecessor(measuring, strand);
    int64_t depth = strands->cost[strand] + (before == NO_ID ? 0 : measuring->depths[before]);
    measuring->depths[strand] = depth;
    frame->work += strands->cost[strand];
    if (depth > frame->span) {
        frame->span = depth;
        measuring->deepest[measuring->owners[strand]] = strand;
    }
    if (strands->thread[strand] == frame->end_thread && strands->end_ns[strand] <= frame->end_ns)
        frame->last = strand;
}

/* `cost_by_code` is all zero, before and after. */
static void find_heaviest_code(const struct measuring *measuring, frame_number number,
                               int64_t *cost_by_code)
{
    struct frame *frame = frame_at(measuring->frames, number);
    strand_id end = frame->span ? measuring->deepest[number] : NO_ID;
    for (strand_id strand = end; strand != NO_ID; strand = deepest_predecessor(measuring, strand)) {
        stretch_id code = workload_code(measuring->workload, strand);
        cost_by_code[code] += measuring->graph->strands.cost[strand];
        if (cost_by_code[code] > frame->heaviest_cost) {
            frame->heaviest = code;
            frame->heaviest_cost = cost_by_code[code];
        }
    }
    for (strand_id strand = end; strand != NO_ID; strand = deepest_predecessor(measuring, strand))
        cost_by_code[workload_code(measuring->workload, strand)] = 0;
}

static void measure_strands(const struct workload *workload, struct frames *frames)
{
    const struct graph *graph = workload->graph;
    cost_vector depths = workload_new_costs(workload);
    struct measuring measuring = {
        workload,     graph,
        frames,       frames->by_strand.items,
        depths.items, memory_zeroed(frames->list.count + 1, sizeof(strand_id))};
    for (strand_id strand = 0; strand < graph->strands.count; strand++) {
        if (!measuring.owners[strand])
            measuring.owners[strand] = inherited_frame(&measuring, strand);
        if (measuring.owners[strand])
            add_strand(&measuring, strand);
    }
    int64_t *cost_by_code = memory_zeroed(workload->codes.count, sizeof *cost_by_code);
    for (frame_number number = 1; number <= frames->list.count; number++)
        find_heaviest_code(&measuring, number, cost_by_code);
    free(cost_by_code);
    free(measuring.deepest);
    vector_free(&depths);
}

static void measure_slices(const struct slices *slices, struct frames *frames)
{
    for (slice_id slice = 0; slice < slices->count; slice++)
        if (frames->by_slice.items[slice])
            frame_at(frames, frames->by_slice.items[slice])->work +=
                max_i64(slices->work_ns[slice], 0);
}

static struct frame_name choose_name(const struct trace *trace, const char *name)
{
    frame_name_vector names = frame_names_of(trace);
    string_id wanted = name ? string_find(&trace->strings, name) : 0;
    struct frame_name chosen = {0};
    VECTOR_EACH(found, &names)
        if (!chosen.name && (name ? found->name == wanted : found->source == SOURCE_FRAME_MARK))
            chosen = *found;
    vector_free(&names);
    return chosen;
}

bool frames_find(const struct workload *workload, const char *name, struct frames *frames,
                 struct error *error)
{
    struct frame_name chosen = choose_name(workload->trace, name);
    *frames = (struct frames){.name = chosen.name};
    if (!chosen.name)
        return !name || error_set(error,
                                  "no region, task or mark is named '%s'; `strandprof frames` "
                                  "lists the names",
                                  name);
    if (chosen.source == SOURCE_INTERVAL)
        frames_from_intervals(workload, frames);
    else
        frames_from_marks(workload, chosen.source, frames);
    if (!frames->list.count) {
        frames->name = 0;
        return !name || error_set(error, "no '%s' was recorded from its beginning to its end%s",
                                  name, frames->are_marked ? ", which takes two marks" : "");
    }
    if (trace_is_job(workload->trace) && frames_have_legs(workload->trace))
        frames_unite_ranks(workload->trace, frames);
    VECTOR_EACH(frame, &frames->list)
        frame->last = NO_ID;
    if (workload->trace->has_graph)
        measure_strands(workload, frames);
    else
        measure_slices(&workload->trace->slices, frames);
    return true;
}

void frames_free(struct frames *frames)
{
    vector_free(&frames->list);
    vector_free(&frames->by_slice);
    vector_free(&frames->by_strand);
}

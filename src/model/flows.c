#include "model/flows.h"

struct flow_search {
    const struct graph *graph;
    flow_vector flows;
    strand_id *latest;     /* by strand: itself, or of a junction the last to arrive, or NO_ID */
    strand_id *reached_by; /* by strand: the last that was found to wait for it, plus one */
    strand_vector pending;
};

static void add_flow(struct flow_search *search, strand_id from, strand_id to)
{
    const struct strands *strands = &search->graph->strands;
    if (strands->slice[from] == NO_ID || strands->slice[from] == strands->slice[to] ||
        (strands->task[from] == strands->task[to] && strands->thread[from] == strands->thread[to]))
        return;
    int64_t last_ns = strands->end_ns[from] - (strands->end_ns[from] > strands->begin_ns[from]);
    vector_push(&search->flows, (struct flow){strands->slice[from], strands->slice[to], last_ns,
                                              strands->begin_ns[to]});
}

static void push_predecessors(struct flow_search *search, strand_id strand)
{
    struct strand_list predecessors = graph_predecessors(search->graph, strand);
    VECTOR_EACH(predecessor, &predecessors)
        vector_push(&search->pending, *predecessor);
}

/* Each junction is opened once, which keeps the flows linear in the edges. */
static void add_flows_into(struct flow_search *search, strand_id strand)
{
    push_predecessors(search, strand);
    while (search->pending.count) {
        strand_id earlier = vector_pop(&search->pending);
        strand_id reached_by = search->reached_by[earlier];
        if (reached_by == strand + 1)
            continue;
        search->reached_by[earlier] = strand + 1;
        if (!graph_is_junction(search->graph, earlier))
            add_flow(search, earlier, strand);
        else if (!reached_by)
            push_predecessors(search, earlier);
        else if (search->latest[earlier] != NO_ID)
            vector_push(&search->pending, search->latest[earlier]);
    }
}

static strand_id last_to_arrive(const struct flow_search *search, strand_id junction)
{
    const int64_t *end_ns = search->graph->strands.end_ns;
    strand_id last = NO_ID;
    struct strand_list predecessors = graph_predecessors(search->graph, junction);
    VECTOR_EACH(predecessor, &predecessors) {
        strand_id latest = search->latest[*predecessor];
        if (latest != NO_ID && (last == NO_ID || end_ns[latest] > end_ns[last]))
            last = latest;
    }
    return last;
}

flow_vector flows_of(const struct graph *graph)
{
    size_t count = graph->strands.count;
    strand_vector latest = {0}, reached_by = {0};
    vector_reserve(&latest, count);
    vector_reserve(&reached_by, count);
    struct flow_search search = {
        .graph = graph, .latest = latest.items, .reached_by = reached_by.items};
    for (strand_id strand = 0; strand < count; strand++) {
        bool is_junction = graph_is_junction(graph, strand);
        search.latest[strand] = is_junction ? last_to_arrive(&search, strand) : strand;
        if (!is_junction && graph->strands.slice[strand] != NO_ID)
            add_flows_into(&search, strand);
    }
    vector_free(&latest);
    vector_free(&reached_by);
    vector_free(&search.pending);
    return search.flows;
}

void renumber_flows(flow_vector *flows, const slice_id *new_ids)
{
    size_t kept = 0;
    VECTOR_EACH(flow, flows) {
        flow->from = new_ids[flow->from];
        flow->to = new_ids[flow->to];
        if (flow->from != NO_ID && flow->to != NO_ID)
            flows->items[kept++] = *flow;
    }
    flows->count = kept;
}

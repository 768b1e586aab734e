/* The routes that place strands and edges on the timeline. */
#include "render/cost.h"
#include "render/stretch_text.h"
#include "serve/routes/answers.h"

enum {
    MOST_ARROWS_EACH_WAY = 200
};

static void write_strand_fields(struct inquiry *inquiry, strand_id strand)
{
    struct output *out = &inquiry->out;
    const struct trace *trace = inquiry->trace;
    const struct graph *graph = &inquiry->subject->model.graph;
    const struct strands *strands = &graph->strands;
    const struct rows *rows = &inquiry->subject->timeline.rows;
    const struct stretch *stretch = graph_stretch(graph, strand);
    slice_id slice = strands->slice[strand];
    slice = slice != NO_ID && rows->by_slice.items[slice] != NO_ID ? slice : NO_ID;
    output_field(out, "row", cell_integer(rows->by_thread.items[strands->thread[strand]]));
    output_field(out, "begin_ns", cell_duration(strands->begin_ns[strand]));
    output_field(out, "duration_ns",
                 cell_duration(strands->end_ns[strand] - strands->begin_ns[strand]));
    output_field(out, "work_ns", cost_cell(trace, strands->cost[strand]));
    output_field(out, "name", cell_text(stretch_label(out, trace, stretch)));
    output_field(out, "file", cell_text(site_file(trace, stretch_anchor(stretch))));
    output_field(out, "line", cell_integer(trace->sites.items[stretch_anchor(stretch)].line));
    output_field(out, "slice", cell_id(slice));
}

bool answer_step(struct inquiry *inquiry)
{
    if (!inquiry_needs_graph(inquiry))
        return false;
    const strand_vector *path = &inquiry->subject->links.path;
    const int64_t *end_ns = inquiry->subject->model.graph.strands.end_ns;
    if (!path->count)
        return error_set(&inquiry->error, "the critical path is empty");
    int64_t last = (int64_t)path->count - 1, at_ns = -1;
    if (!query_integer(inquiry->query, "at", -FURTHEST_NS, FURTHEST_NS, &at_ns, &inquiry->error))
        return false;
    int64_t index = min_i64(BISECT(0, path->count, step, end_ns[path->items[step]] <= at_ns), last);
    if (!query_integer(inquiry->query, "index", 0, last, &index, &inquiry->error))
        return false;
    output_field(&inquiry->out, "index", cell_integer(index));
    output_field(&inquiry->out, "steps", cell_integer(path->count));
    write_strand_fields(inquiry, path->items[index]);
    return true;
}

enum fit {
    FIT_NONE,
    FIT_AT_AN_END, /* as a lock's site is */
    FIT_EXACT,
};

static bool has_label(struct inquiry *inquiry, struct stretch stretch, const char *label)
{
    return strcmp(stretch_label(&inquiry->out, inquiry->trace, &stretch), label) == 0;
}

static bool site_has_label(struct inquiry *inquiry, site_id site, const char *label)
{
    return has_label(inquiry, (struct stretch){.site = site}, label);
}

/* A label is that of a stretch, or of a site. */
static enum fit fit_of(struct inquiry *inquiry, struct stretch stretch, const char *label)
{
    if (has_label(inquiry, stretch, label) || site_has_label(inquiry, stretch.site, label) ||
        (stretch.region && site_has_label(inquiry, stretch.region, label)))
        return FIT_EXACT;
    return (stretch.from && site_has_label(inquiry, stretch.from, label)) ||
                   (stretch.to && site_has_label(inquiry, stretch.to, label))
               ? FIT_AT_AN_END
               : FIT_NONE;
}

bool answer_locate(struct inquiry *inquiry)
{
    const struct graph *graph = &inquiry->subject->model.graph;
    const char *label = query_text(inquiry->query, "label");
    if (!inquiry_needs_graph(inquiry))
        return false;
    strand_id best = NO_ID;
    enum fit best_fit = FIT_AT_AN_END;
    int64_t best_ns = -1;
    for (stretch_id stretch = 0; label && stretch < graph->stretches.count; stretch++) {
        strand_id strand = inquiry->subject->links.longest_by_stretch.items[stretch] - 1;
        if (strand == NO_ID)
            continue;
        enum fit fit = fit_of(inquiry, graph->stretches.items[stretch], label);
        int64_t length_ns = graph->strands.end_ns[strand] - graph->strands.begin_ns[strand];
        if (fit > best_fit || (fit == best_fit && length_ns > best_ns)) {
            best = strand;
            best_fit = fit;
            best_ns = length_ns;
        }
    }
    if (best == NO_ID)
        return error_set(&inquiry->error, "no code with that label is on the timeline");
    write_strand_fields(inquiry, best);
    return true;
}

static void write_end(struct inquiry *inquiry, const char *const keys[4], slice_id slice,
                      int64_t time_ns)
{
    struct output *out = &inquiry->out;
    output_field(out, keys[0], cell_integer(slice));
    output_field(out, keys[1], cell_integer(inquiry->subject->timeline.rows.by_slice.items[slice]));
    output_field(out, keys[2], cell_duration(time_ns));
    output_field(out, keys[3],
                 cell_text(inquiry_site_name(inquiry, inquiry->trace->slices.site[slice])));
}

static void write_arrow(struct inquiry *inquiry, size_t index)
{
    const struct flow *flow = &inquiry->subject->links.flows.items[index];
    output_open(&inquiry->out, NULL, '{');
    write_end(inquiry, (const char *[]){"from", "from_row", "from_ns", "from_name"}, flow->from,
              flow->from_ns);
    write_end(inquiry, (const char *[]){"to", "to_row", "to_ns", "to_name"}, flow->to, flow->to_ns);
    output_close(&inquiry->out, '}');
}

/* Returns whether some were left out. */
static bool write_list(struct inquiry *inquiry, const struct flow_lists *lists, slice_id slice)
{
    uint32_t link = inquiry->trace->has_graph ? lists->first.items[slice] : 0;
    for (size_t count = 0; link && count < MOST_ARROWS_EACH_WAY; count++) {
        write_arrow(inquiry, link - 1);
        link = lists->next.items[link - 1];
    }
    return link;
}

bool answer_edges(struct inquiry *inquiry)
{
    slice_id slice;
    if (!inquiry_required_slice(inquiry, &slice))
        return false;
    output_open(&inquiry->out, "arrows", '[');
    bool has_more = write_list(inquiry, &inquiry->subject->links.into, slice);
    has_more |= write_list(inquiry, &inquiry->subject->links.out_of, slice);
    output_close(&inquiry->out, ']');
    output_field(&inquiry->out, "more", cell_boolean(has_more));
    return true;
}

static size_t messages_before(const struct links *links, int64_t time_ns)
{
    return BISECT(0, links->messages.count, at,
                  links->flows.items[links->messages.items[at]].to_ns < time_ns);
}

bool answer_messages(struct inquiry *inquiry)
{
    const struct links *links = &inquiry->subject->links;
    int64_t limit;
    if (!inquiry_limit(inquiry, &limit))
        return false;
    size_t first = messages_before(links, inquiry->period.from_ns);
    size_t count = messages_before(links, inquiry->period.to_ns + 1) - first;
    size_t shown = (size_t)min_i64((int64_t)count, limit);
    output_open(&inquiry->out, "arrows", '[');
    for (size_t i = 0; i < shown; i++)
        write_arrow(inquiry, links->messages.items[first + i * count / shown]);
    output_close(&inquiry->out, ']');
    output_field(&inquiry->out, "more", cell_boolean(shown < count));
    return true;
}

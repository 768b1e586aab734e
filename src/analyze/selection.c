#include "analyze/selection.h"

#include "analyze/stretch_totals.h"

#include <ctype.h>

struct line_range {
    const char *file;
    size_t file_length;
    unsigned long first, last;
};

/* How a stretch answers to a range. The best kind that any stretch has is the one taken. */
enum match {
    MATCH_NONE,
    MATCH_OPEN_AROUND, /* it may hold the lines: one of its ends is the start or end of a task */
    MATCH_AROUND,
    MATCH_BEGINS, /* at the one line */
    MATCH_WITHIN,
    MATCH_SITE, /* of its task or region, at the one line */
    MATCH_EXACTLY,
};

static bool parse_range(const char *text, struct line_range *range)
{
    const char *colon = strrchr(text, ':');
    if (!colon || colon == text || !isdigit((unsigned char)colon[1]))
        return false;
    char *end;
    *range = (struct line_range){text, (size_t)(colon - text), strtoul(colon + 1, &end, 10), 0};
    range->last =
        *end == '-' && isdigit((unsigned char)end[1]) ? strtoul(end + 1, &end, 10) : range->first;
    return !*end;
}

bool selection_needs_slices(const char *text)
{
    return !parse_range(text, &(struct line_range){0});
}

/* The site's line, or 0 if it is in another file. The file may lack its leading folders. */
static unsigned long line_in(const struct trace *trace, site_id id, const struct line_range *range)
{
    const struct site *site = &trace->sites.items[id];
    const char *path = trace_text(trace, site->file);
    size_t length = strlen(path);
    if (length < range->file_length)
        return 0;
    const char *tail = path + length - range->file_length;
    bool same = memcmp(tail, range->file, range->file_length) == 0;
    return same && (tail == path || tail[-1] == '/') ? site->line : 0;
}

static enum match match_of(const struct trace *trace, const struct stretch *stretch,
                           const struct line_range *range)
{
    unsigned long begin = line_in(trace, stretch_begin(stretch), range);
    unsigned long end = line_in(trace, stretch->to, range);
    unsigned long first = range->first;
    unsigned long last = range->last;
    if (first != last && begin == first && end == last)
        return MATCH_EXACTLY;
    if (first == last && first &&
        (line_in(trace, stretch->site, range) == first ||
         line_in(trace, stretch->region, range) == first))
        return MATCH_SITE;
    if (first != last && begin && first <= begin && begin <= last &&
        (!stretch->to || (first <= end && end <= last)))
        return MATCH_WITHIN;
    if (first == last && begin && begin == first)
        return MATCH_BEGINS;
    if (begin && end)
        return begin <= first && last <= end ? MATCH_AROUND : MATCH_NONE;
    if (begin)
        return begin <= first ? MATCH_OPEN_AROUND : MATCH_NONE;
    return end && last <= end ? MATCH_OPEN_AROUND : MATCH_NONE;
}

/* Of stretches that may hold the lines, the one with the most of the critical path, or else with
 * the most work. */
static void keep_likeliest(const struct workload *workload, bool *wanted)
{
    const struct graph *graph = workload->graph;
    int64_t *critical = memory_zeroed(workload->codes.count, sizeof(int64_t));
    strand_vector path = graph_critical_path(graph, graph->strands.cost);
    VECTOR_EACH(strand, &path)
        critical[workload_code(workload, *strand)] += graph->strands.cost[*strand];
    const int64_t *work = workload->work_by_code.items;
    stretch_id best = NO_ID;
    for (stretch_id id = 0; id < workload->codes.count; id++)
        if (wanted[id] && (best == NO_ID || critical[id] > critical[best] ||
                           (critical[id] == critical[best] && work[id] > work[best])))
            best = id;
    for (stretch_id id = 0; id < workload->codes.count; id++)
        wanted[id] = workload->codes.items[id] == best;
    vector_free(&path);
    free(critical);
}

static void want_range(const struct workload *workload, const struct line_range *range,
                       bool *wanted)
{
    const struct graph *graph = workload->graph;
    enum match best = MATCH_NONE;
    VECTOR_EACH(stretch, &graph->stretches) {
        enum match match = match_of(workload->trace, stretch, range);
        best = match > best ? match : best;
    }
    for (stretch_id id = 0; best && id < graph->stretches.count; id++)
        wanted[id] = match_of(workload->trace, &graph->stretches.items[id], range) == best;
    if (best == MATCH_AROUND || best == MATCH_OPEN_AROUND)
        keep_likeliest(workload, wanted);
}

/* Tasks of that name, and regions with all that they enclose or create. */
static void want_name(const struct workload *workload, string_id name, bool *wanted,
                      bool *wanted_slices)
{
    const struct site *sites = workload->trace->sites.items;
    const struct slices *slices = &workload->trace->slices;
    for (stretch_id id = 0; id < workload->graph->stretches.count; id++) {
        const struct stretch *stretch = &workload->graph->stretches.items[id];
        wanted[id] = sites[stretch->site].name == name || sites[stretch->region].name == name;
    }
    for (slice_id slice = 0; slice < slices->count; slice++)
        wanted_slices[slice] =
            (slices->kind[slice] == SLICE_REGION && sites[slices->site[slice]].name == name) ||
            (slices->parent[slice] != NO_ID && wanted_slices[slices->parent[slice]]);
}

bool selection_find(const struct workload *workload, const char *text, struct selection *selection,
                    struct error *error)
{
    const struct graph *graph = workload->graph;
    const struct slices *slices = &workload->trace->slices;
    bool *wanted = memory_zeroed(graph->stretches.count, sizeof(bool));
    bool *wanted_slices = memory_zeroed(slices->count, sizeof(bool));
    struct line_range range;
    bool is_range = parse_range(text, &range);
    string_id name = string_find(&workload->trace->strings, text);
    if (is_range && range.first <= range.last)
        want_range(workload, &range, wanted);
    else if (name)
        want_name(workload, name, wanted, wanted_slices);

    *selection = (struct selection){0};
    stretch_totals totals = {0};
    for (strand_id strand = 0; strand < graph->strands.count; strand++) {
        slice_id slice = graph->strands.slice[strand];
        if (graph_is_junction(graph, strand) || !(wanted[graph->strands.stretch[strand]] ||
                                                  (slice < slices->count && wanted_slices[slice])))
            continue;
        vector_push(&selection->strands, strand);
        selection->stretch = workload_code(workload, strand);
        stretch_totals_add(&totals, selection->stretch, graph->strands.cost[strand]);
    }
    stretch_totals_rank(&totals);
    selection->stretch_count = totals.count;
    if (totals.count)
        selection->stretch = totals.items[0].stretch;
    vector_free(&totals);
    free(wanted);
    free(wanted_slices);
    return selection->strands.count ||
           error_set(error, "%s: %s; `strandprof path` shows the code that was", text,
                     is_range ? "no code at those lines was recorded"
                              : "no region or task of that name was recorded");
}

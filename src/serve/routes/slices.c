/* The routes that find slices, sum them up, or describe one. */
#include "render/site_text.h"
#include "serve/index/queries.h"
#include "serve/index/totals.h"
#include "serve/routes/answers.h"

enum {
    MOST_ANCESTORS = 64
};

static uint32_t row_of(const struct inquiry *inquiry, slice_id slice)
{
    return inquiry->subject->timeline.rows.by_slice.items[slice];
}

static void write_site_fields(struct inquiry *inquiry, site_id id)
{
    struct output *out = &inquiry->out;
    const struct site *site = &inquiry->trace->sites.items[id];
    output_field(out, "name", cell_text(inquiry_site_name(inquiry, id)));
    output_field(out, "type", cell_text(trace_text(inquiry->trace, site->type)));
    output_field(out, "file", cell_text(site_file(inquiry->trace, id)));
    output_field(out, "line", cell_integer(site->line));
}

static void write_slice_fields(struct inquiry *inquiry, slice_id slice)
{
    struct output *out = &inquiry->out;
    const struct slices *slices = &inquiry->trace->slices;
    output_field(out, "id", cell_integer(slice));
    output_field(out, "row", cell_integer(row_of(inquiry, slice)));
    output_field(out, "begin_ns", cell_duration(slices->begin_ns[slice]));
    output_field(out, "duration_ns", cell_duration(slices->duration_ns[slice]));
    write_site_fields(inquiry, slices->site[slice]);
    output_field(out, "colour",
                 cell_text(value_text(inquiry->colours, value_at(inquiry->colours, slice))));
}

static void write_slice(struct inquiry *inquiry, const char *key, slice_id slice)
{
    if (slice == NO_ID) {
        output_field(&inquiry->out, key, cell_none());
        return;
    }
    output_open(&inquiry->out, key, '{');
    write_slice_fields(inquiry, slice);
    output_close(&inquiry->out, '}');
}

bool answer_ranking(struct inquiry *inquiry)
{
    int64_t limit;
    if (!inquiry_limit(inquiry, &limit))
        return false;
    id_vector longest =
        index_longest(inquiry->slices, &inquiry->rows, inquiry->period, (size_t)limit);
    output_open(&inquiry->out, "slices", '[');
    VECTOR_EACH(slice, &longest)
        write_slice(inquiry, NULL, *slice);
    output_close(&inquiry->out, ']');
    vector_free(&longest);
    return true;
}

/* Writes the count and the time of the sites that match, and keeps only those sites' keys. */
static struct totals write_sums(struct inquiry *inquiry)
{
    struct totals totals = totals_start(inquiry->trace->sites.count);
    VECTOR_EACH(row, &inquiry->rows)
        totals_add_period(&totals, inquiry->slices, *row, inquiry->period);
    int64_t count = 0, total_ns = 0;
    size_t kept = 0;
    VECTOR_EACH(site, &totals.keys) {
        if (inquiry->matches && !inquiry->matches[*site])
            continue;
        count += totals.by_key.items[*site].count;
        total_ns = saturating_add(total_ns, totals.by_key.items[*site].total_ns);
        totals.keys.items[kept++] = *site;
    }
    totals.keys.count = kept;
    output_field(&inquiry->out, "count", cell_integer(count));
    output_field(&inquiry->out, "total_ns", cell_duration(total_ns));
    return totals;
}

bool answer_totals(struct inquiry *inquiry)
{
    struct output *out = &inquiry->out;
    int64_t limit;
    if (!inquiry_limit(inquiry, &limit))
        return false;
    struct totals totals = write_sums(inquiry);
    totals_keep_largest(&totals, (size_t)limit);
    output_open(out, "sites", '[');
    VECTOR_EACH(site, &totals.keys) {
        output_open(out, NULL, '{');
        write_site_fields(inquiry, *site);
        output_field(out, "count", cell_integer(totals.by_key.items[*site].count));
        output_field(out, "total_ns", cell_duration(totals.by_key.items[*site].total_ns));
        output_close(out, '}');
    }
    output_close(out, ']');
    totals_free(&totals);
    return true;
}

/* Keeps the places that come before the slice, or those after it. */
static struct places beside(const struct interval_index *index, struct places places,
                            slice_id slice, bool before)
{
    if (slice == NO_ID)
        return places;
    size_t place = index_place_from(index, places, slice);
    if (before)
        return (struct places){places.begin, place};
    return (struct places){place + (place < places.end && index->ids.items[place] == slice),
                           places.end};
}

bool answer_search(struct inquiry *inquiry)
{
    slice_id after = NO_ID, before = NO_ID;
    if (!inquiry->matches)
        return error_set(&inquiry->error, "search needs some text in q");
    if (!inquiry_slice(inquiry, "after", &after) || !inquiry_slice(inquiry, "before", &before))
        return false;
    struct totals totals = write_sums(inquiry);
    totals_free(&totals);

    /* Each match that is found becomes the limit for the rows that are left. */
    const struct interval_index *index = inquiry->slices;
    bool backwards = before != NO_ID;
    slice_id found = NO_ID;
    VECTOR_EACH(row, &inquiry->rows) {
        struct places places = index_touching(index, *row, inquiry->period);
        places = beside(index, beside(index, places, after, false), before, true);
        places = beside(index, places, found, !backwards);
        size_t place = index_find(index, places, inquiry->matches, backwards);
        found = place < places.end ? index->ids.items[place] : found;
    }
    write_slice(inquiry, "slice", found);
    return true;
}

static void write_dimensions(struct inquiry *inquiry, slice_id slice)
{
    struct output *out = &inquiry->out;
    const struct trace *trace = inquiry->trace;
    id_vector rows = timeline_dimensions(&inquiry->subject->timeline, trace, slice);
    output_open(out, "dimensions", '[');
    VECTOR_EACH(row, &rows) {
        char digits[32];
        output_open(out, NULL, '{');
        output_field(out, "name", cell_text(trace_text(trace, trace->dimensions.name[*row])));
        output_field(out, "value", cell_text(dimension_text(trace, *row, digits)));
        output_close(out, '}');
    }
    output_close(out, ']');
    vector_free(&rows);
}

static void write_relatives(struct inquiry *inquiry, slice_id slice)
{
    const slice_id *parents = inquiry->trace->slices.parent;
    output_open(&inquiry->out, "ancestors", '[');
    size_t count = 0;
    for (slice_id at = parents[slice]; at != NO_ID && count++ < MOST_ANCESTORS; at = parents[at])
        if (row_of(inquiry, at) != NO_ID)
            write_slice(inquiry, NULL, at);
    output_close(&inquiry->out, ']');

    const struct interval_index *index = inquiry->slices;
    struct places row = index_row(index, row_of(inquiry, slice));
    size_t after_previous = beside(index, row, slice, true).end;
    size_t next = beside(index, row, slice, false).begin;
    write_slice(inquiry, "previous",
                after_previous > row.begin ? index->ids.items[after_previous - 1] : NO_ID);
    write_slice(inquiry, "next", next < row.end ? index->ids.items[next] : NO_ID);
}

bool answer_slice(struct inquiry *inquiry)
{
    slice_id slice;
    if (!inquiry_required_slice(inquiry, &slice))
        return false;
    struct output *out = &inquiry->out;
    const struct trace *trace = inquiry->trace;
    const int64_t *critical = inquiry->subject->catalog.critical;
    write_slice_fields(inquiry, slice);
    output_field(
        out, "function",
        cell_text(trace_text(trace, trace->sites.items[trace->slices.site[slice]].function)));
    output_field(out, "work_ns", cell_duration(trace->slices.work_ns[slice]));
    output_field(out, "critical_ns",
                 critical && !trace->metric ? cell_duration(critical[slice]) : cell_none());
    output_field(out, "unfinished", cell_boolean(trace->slices.flags[slice] & SLICE_UNFINISHED));
    write_dimensions(inquiry, slice);
    write_relatives(inquiry, slice);
    return true;
}

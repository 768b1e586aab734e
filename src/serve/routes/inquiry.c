#include "serve/routes/inquiry.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

enum {
    DEFAULT_WIDTH = 1000,
    DEFAULT_LIMIT = 100,
    MOST_LIMIT = 10000,
};

const char *query_text(const struct query *query, const char *name)
{
    for (size_t i = query->count; i--;)
        if (strcmp(query->parameters[i].name, name) == 0)
            return query->parameters[i].value;
    return NULL;
}

bool query_integer(const struct query *query, const char *name, int64_t least, int64_t most,
                   int64_t *value, struct error *error)
{
    const char *text = query_text(query, name);
    if (!text)
        return true;
    char *end;
    double number = round(strtod(text, &end));
    if (end == text || *end || !(number >= (double)least && number <= (double)most))
        return error_set(error, "%s takes a number from %" PRId64 " to %" PRId64 ", not '%.100s'",
                         name, least, most, text);
    *value = (int64_t)number;
    return true;
}

bool inquiry_limit(struct inquiry *inquiry, int64_t *limit)
{
    *limit = DEFAULT_LIMIT;
    return query_integer(inquiry->query, "limit", 1, MOST_LIMIT, limit, &inquiry->error);
}

bool inquiry_slice(struct inquiry *inquiry, const char *name, slice_id *slice)
{
    const id_vector *rows = &inquiry->subject->timeline.rows.by_slice;
    int64_t id = -1;
    if (!query_integer(inquiry->query, name, 0, NO_ID, &id, &inquiry->error))
        return false;
    if (id < 0)
        return true;
    *slice = (slice_id)id;
    return (*slice < rows->count && rows->items[id] != NO_ID) ||
           error_set(&inquiry->error, "there is no slice %u", *slice);
}

bool inquiry_required_slice(struct inquiry *inquiry, slice_id *slice)
{
    *slice = NO_ID;
    return inquiry_slice(inquiry, "id", slice) &&
           (*slice != NO_ID || error_set(&inquiry->error, "%s needs an id", inquiry->query->route));
}

bool inquiry_needs_graph(struct inquiry *inquiry)
{
    return inquiry->trace->has_graph ||
           error_set(&inquiry->error, "this trace does not hold the edges between tasks");
}

struct period whole_period(const struct subject *subject)
{
    return (struct period){0, min_i64(max_i64(subject->model.trace.elapsed_ns, 1), FURTHEST_NS)};
}

static bool read_window(struct inquiry *inquiry)
{
    const struct query *query = inquiry->query;
    struct period *period = &inquiry->period;
    struct error *error = &inquiry->error;
    *period = whole_period(inquiry->subject);
    inquiry->width = DEFAULT_WIDTH;
    return query_integer(query, "from", -FURTHEST_NS, FURTHEST_NS, &period->from_ns, error) &&
           query_integer(query, "to", -FURTHEST_NS, FURTHEST_NS, &period->to_ns, error) &&
           query_integer(query, "width", 1, FURTHEST_NS, &inquiry->width, error) &&
           (period->from_ns <= period->to_ns || error_set(error, "from comes after to"));
}

static bool read_row(const char **text, size_t *row)
{
    char *end;
    if (!isdigit((unsigned char)**text))
        return false;
    *row = strtoull(*text, &end, 10);
    *text = end;
    return true;
}

/* Rows that do not exist are passed over. `reach` is, by first row, the row after a range. */
static bool read_ranges(const char *text, size_t *reach, size_t row_count)
{
    while (*text) {
        size_t first, last;
        if (!read_row(&text, &first))
            return false;
        last = first;
        if (*text == '-' && (text++, !read_row(&text, &last)))
            return false;
        if (first < row_count && last >= reach[first])
            reach[first] = last < row_count ? last + 1 : row_count;
        text += *text == ',';
    }
    return true;
}

static bool read_rows(struct inquiry *inquiry)
{
    size_t count = inquiry->subject->timeline.rows.rows.count;
    const char *text = query_text(inquiry->query, "rows");
    size_t *reach = memory_zeroed(count, sizeof *reach);
    bool ok = !text || read_ranges(text, reach, count);
    for (size_t row = 0, end = text ? 0 : count; row < count; row++) {
        end = reach[row] > end ? reach[row] : end;
        if (row < end)
            vector_push(&inquiry->rows, (uint32_t)row);
    }
    free(reach);
    return ok ||
           error_set(&inquiry->error, "rows takes ranges such as 0-40,44, not '%.100s'", text);
}

static bool read_conditions(struct inquiry *inquiry)
{
    const struct query *query = inquiry->query;
    text_vector conditions = {0};
    for (size_t i = 0; i < query->count; i++)
        if (strcmp(query->parameters[i].name, "where") == 0)
            vector_push(&conditions, query->parameters[i].value);
    inquiry->slices = subject_narrow(inquiry->subject, &conditions, &inquiry->error);
    vector_free(&conditions);
    return inquiry->slices;
}

static void find_matches(struct inquiry *inquiry, const char *text)
{
    const struct trace *trace = inquiry->trace;
    inquiry->matches = memory_zeroed(trace->sites.count, sizeof(bool));
    for (site_id id = 0; id < trace->sites.count; id++) {
        const struct site *site = &trace->sites.items[id];
        inquiry->matches[id] = strcasestr(inquiry_site_name(inquiry, id), text) ||
                               strcasestr(trace_text(trace, site->type), text) ||
                               strcasestr(trace_text(trace, site->function), text) ||
                               strcasestr(basename(trace_text(trace, site->file)), text);
    }
}

bool inquiry_read(struct inquiry *inquiry)
{
    struct catalog *catalog = &inquiry->subject->catalog;
    const char *colour = query_text(inquiry->query, "colour");
    const char *text = query_text(inquiry->query, "q");
    inquiry->names = catalog_find(catalog, "@name", &inquiry->error);
    inquiry->colours = colour ? catalog_find(catalog, colour, &inquiry->error) : inquiry->names;
    if (text && *text)
        find_matches(inquiry, text);
    return inquiry->colours && read_window(inquiry) && read_rows(inquiry) &&
           read_conditions(inquiry);
}

void inquiry_free(struct inquiry *inquiry)
{
    vector_free(&inquiry->rows);
    free(inquiry->matches);
}

/* A question to one trace's indexes, with the parameters that the routes share. */
#pragma once

#include "render/output.h"
#include "serve/routes.h"

#define FURTHEST_NS (INT64_C(1) << 61)

struct inquiry {
    const struct query *query;
    struct subject *subject; /* locked */
    const struct trace *trace;
    struct output out;
    struct error error;

    struct period period;
    int64_t width;
    id_vector rows;                      /* in order, each once */
    const struct interval_index *slices; /* those that meet the conditions */
    const struct values *names, *colours;
    bool *matches; /* by site; NULL without `q` */
};

bool inquiry_read(struct inquiry *inquiry);
void inquiry_free(struct inquiry *inquiry);

/* The last value of that name, or NULL. */
const char *query_text(const struct query *query, const char *name);
/* Rounds to a whole number. Leaves `value` alone if the parameter is absent. */
bool query_integer(const struct query *query, const char *name, int64_t least, int64_t most,
                   int64_t *value, struct error *error);
bool inquiry_limit(struct inquiry *inquiry, int64_t *limit);
/* Leaves `slice` alone if the parameter is absent. */
bool inquiry_slice(struct inquiry *inquiry, const char *name, slice_id *slice);
bool inquiry_required_slice(struct inquiry *inquiry, slice_id *slice);
bool inquiry_needs_graph(struct inquiry *inquiry);

/* All that the trace covers. */
struct period whole_period(const struct subject *subject);

static inline struct cell cell_id(uint32_t id)
{
    return id == NO_ID ? cell_none() : cell_integer(id);
}

static inline const char *inquiry_site_name(const struct inquiry *inquiry, site_id site)
{
    return value_text(inquiry->names, inquiry->names->of_key[site]);
}

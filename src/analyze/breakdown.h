/* Where the time went, along a list of dimensions: the tables of `by`. */
#pragma once

#include "analyze/dimensions/grouping.h"
#include "analyze/dimensions/selection.h"
#include "analyze/dimensions/spread.h"

enum {
    BREAKDOWN_MAX_LEVELS = 64
};

enum breakdown_order {
    ORDER_TOTAL,
    ORDER_SELF,
    ORDER_DESC,
    ORDER_COUNT,
    ORDER_MAX,
    ORDER_CRITICAL,
    ORDER_VALUE, /* rising; the others put the largest first */
};

struct breakdown_request {
    size_t levels;
    const char *names[BREAKDOWN_MAX_LEVELS];
    const struct values *values[BREAKDOWN_MAX_LEVELS];
    enum breakdown_order order;
    const int64_t *critical; /* by slice; may be NULL, unless that is the order */
};

struct breakdown_row {
    uint64_t count;   /* a task or region counts once, where it began */
    int64_t total_ns; /* that its slices cover, summed over threads */
    int64_t self_ns, critical_ns;
    struct spread spread; /* of the total */
    uint32_t level;
    thread_id thread; /* how far the total has got */
    int64_t until_ns;
};

struct breakdown {
    const struct breakdown_request *request;
    struct grouping grouping;
    VECTOR(struct breakdown_row) rows; /* by group */
    /* As the selection has them, unless peers have shared the slices out. */
    int64_t profiled_ns;
    uint64_t records;
    struct rank_sums totals; /* until the rows have their spreads */
};

/* The request must outlast the result. */
struct breakdown breakdown_of(const struct selection *selection,
                              const struct breakdown_request *request);
void breakdown_free(struct breakdown *breakdown);

/* Which values call which: the root's children are the values, and theirs are those that they call.
 * A caller is the nearest logical ancestor that has a value. Takes the request's first dimension.
 */
struct breakdown breakdown_of_calls(const struct selection *selection,
                                    const struct breakdown_request *request);

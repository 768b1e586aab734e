/* What grew between two runs: their work, critical path and counters, by stretch and by site. */
#pragma once

#include "analyze/stretch_profile.h"
#include "model/trace.h"

enum {
    DIFF_COUNTERS = 12
};

/* A run, and its profile in the metric and in each counter that the other run has too. */
struct measured_run {
    struct trace trace;
    struct stretch_profile profile;
    struct stretch_profile counted[DIFF_COUNTERS];
    const char *counter_names[DIFF_COUNTERS];
    size_t counter_count;
};

void measured_run_free(struct measured_run *run);

struct change {
    int64_t before, after;
};

static inline int64_t change_added(struct change change)
{
    return change.after - change.before;
}

struct diff_row {
    struct stretch stretch; /* in the later trace; a site's row has only `site` */
    struct change work, critical;
    struct change counted[DIFF_COUNTERS];
    int64_t charged_ns; /* from diff_charge() */
};

typedef VECTOR(struct diff_row) diff_rows;

/* Both lists are ranked by the work that a row adds, and both add up to the total. */
struct diff {
    const struct measured_run *before, *after;
    struct diff_row total; /* whose `critical` is the span */
    diff_rows regions, sites;
    bool is_charged;
};

/* The later trace gains the sites that only the earlier one has. */
struct diff diff_of(const struct measured_run *before, struct measured_run *after);
void diff_free(struct diff *diff);

/* The later run took `shortfall_ns` longer than predicted. Charges that to the rows whose work
 * grew, as far as their growth, spread over the cores, can explain it. */
void diff_charge(struct diff *diff, int64_t shortfall_ns, double cores);

/* Whether it rose by more than that. For times, a rise that noise could cause does not count. */
bool diff_grew(const struct diff *diff, struct change change, double percent);

/* What tgp's columns need to know of each slice. */
#pragma once

#include "model/task_table.h"
#include "model/trace.h"

struct slice_fact {
    slice_id outer;  /* the first stay of the task that encloses it on its thread, or NO_ID */
    slice_id runner; /* the same of the innermost thread, which may be the slice itself */
    uint32_t object; /* from 1; 0 if it has none */
    uint8_t ran;     /* one of ROW_RAN_..., or 0 */
    string_id executor;
    struct row_contexts contexts; /* in the trace's strings */
};

/* One for each slice. The caller frees them. */
struct slice_fact *slice_facts_of(const struct trace *trace);

bool is_thread_site(const struct trace *trace, site_id site);

/* The times at which a collector held a process up. A trace has them even without its slices. */
#pragma once

#include "model/trace.h"

/* Whether a region of that site on that thread is such a pause. */
static inline bool is_gc_pause_site(const struct trace *trace, thread_id thread, site_id site)
{
    return trace->threads.items[thread].is_service &&
           strcmp(trace_text(trace, trace->sites.items[site].type), GC_PAUSE_TYPE) == 0;
}

/* Puts them in the order of their processes and times, which the calls below need. */
void gc_pauses_order(struct trace *trace);

int64_t gc_total_ns(const struct trace *trace);
/* How much of that interval the thread's process was held up. */
int64_t gc_overlap_ns(const struct trace *trace, thread_id thread, int64_t begin_ns,
                      int64_t end_ns);

/* Chrome's flow events: binds each to a slice, and links it to the one before it in its flow. */
#pragma once

#include "load/import/import.h"

enum flow_binding {
    BINDS_TO_NEXT,      /* the next slice to begin on its thread */
    BINDS_TO_ENCLOSING, /* the innermost one */
    BINDS_TO_GIVEN,     /* came with its slice, so its time is only that slice's beginning */
};

struct flow_end {
    uint64_t key;
    int64_t time_ns;
    thread_id thread;
    slice_id slice; /* NO_ID until it is bound */
    enum flow_binding binding;
    uint32_t depth; /* of its slice, if the file gives that; or NO_ID */
    bool arrives, leaves;
    uint32_t source; /* once linked: the end that it comes from, or NO_ID */
};

typedef VECTOR(struct flow_end) flow_end_vector;

/* Call it after import_arrange(), with its result. Leaves the ends in order of time, a source
 * before what it leads to. Returns the number of links, and counts the ends that are in none. */
size_t link_flow_ends(flow_end_vector *ends, const struct import *import, const slice_id *new_ids,
                      uint64_t *dangling);

/* Finds the strands that a user means by FILE:LINE, FILE:FIRST-LAST or a name. */
#pragma once

#include "analyze/workload.h"
#include "base/error.h"

struct selection {
    strand_vector strands; /* in order; the caller frees it */
    stretch_id stretch;    /* of theirs, the one with the most work */
    size_t stretch_count;
};

/* A name may be that of a region with others inside it, which only the slices can show. */
bool selection_needs_slices(const char *text);

/* Fails if no recorded code matches. */
bool selection_find(const struct workload *workload, const char *text, struct selection *selection,
                    struct error *error);

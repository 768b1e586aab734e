/* The dimensions that every trace has. */
#pragma once

#include "analyze/dimensions/catalog.h"

struct built_in {
    const char *name;                                         /* with its '@'; NULL ends the list */
    struct values *(*compute)(const struct catalog *catalog); /* NULL without a critical path */
};

extern const struct built_in built_ins[];

/* With or without the '@'. */
const struct built_in *built_in_find(const char *name);

/* A mark that sp_start() or sp_stop() left, which is none of the user's records. */
static inline bool is_part_edge(const struct trace *trace, slice_id slice)
{
    return trace->slices.kind[slice] == SLICE_MARK &&
           strcmp(trace_text(trace, trace->sites.items[trace->slices.site[slice]].type), "part") ==
               0;
}

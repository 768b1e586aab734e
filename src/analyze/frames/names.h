/* The names by which a run can be cut into frames. */
#pragma once

#include "model/trace.h"

/* Of things that share a name, only those of the first kind here make its frames. */
enum frame_source {
    SOURCE_FRAME_MARK,
    SOURCE_INTERVAL,
    SOURCE_MARK,
    SOURCE_NONE,
};

struct frame_name {
    string_id name, type;
    enum frame_source source;
    uint64_t count; /* of intervals or marks */
};

typedef VECTOR(struct frame_name) frame_name_vector;

/* Frame marks first, and then the most frequent. The caller frees the vector. */
frame_name_vector frame_names_of(const struct trace *trace);

/* SOURCE_NONE for a later stay. */
enum frame_source frame_source_of(const struct trace *trace, slice_id slice);

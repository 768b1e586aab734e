/* Calling contexts, from the lists of frames that were recorded. */
#pragma once

#include "load/replay/state.h"

struct context {
    string_id text; /* never 0 */
    site_id caller; /* the application's innermost frame, or 0 */
};

/* Zero-filled, it knows none. */
struct contexts {
    VECTOR(struct context) known;
    struct map by_list, by_ending;
};

/* `list` is the text of a CONTEXT event. */
struct context context_of(struct contexts *contexts, struct replay *replay,
                          const struct cursor *cursor, string_id list);
/* The context with that site as its last frame. A compiler gives the call that a pragma makes the
 * line of whatever came before, or makes it a tail call. */
string_id context_ending_at(struct contexts *contexts, struct trace *trace, struct context context,
                            site_id site);
void contexts_free(struct contexts *contexts);

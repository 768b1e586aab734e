#pragma once

#include "analyze/event_list.h"
#include "render/output.h"

extern const char *const listed_kind_names[LISTED_KINDS];

/* The first `limit` events. */
void render_event_list(struct output *out, struct catalog *catalog, const struct event_list *list,
                       size_t limit);

/* Decodes a cursor's events, and gives each to its handler. */
#pragma once

#include "load/replay/state.h"

enum dispatch_result {
    DISPATCH_CHUNK_DONE,
    DISPATCH_WAITING,
    DISPATCH_MALFORMED, /* the cursor is left at the bad event */
};

enum dispatch_result dispatch_events(struct replay *replay, struct cursor *cursor);

/* A round is one collective operation. Each member arrives, and departs after those of the others
 * that it needs something from. */
#pragma once

#include "load/replay/state.h"

/* Returns false if the cursor has to wait. */
bool round_meet_need(struct replay *replay, struct cursor *cursor, struct need *need);
void free_rounds(struct replay *replay);

event_handler on_arrive, on_depart;

/* Messages from one rank to another. */
#pragma once

#include "load/replay/state.h"

/* Returns false if the cursor has to wait. */
bool message_meet_need(struct replay *replay, struct cursor *cursor, struct need *need);
/* The sender's call has returned. */
void message_end_send(struct replay *replay, const struct cursor *cursor, uint64_t key);
void free_messages(struct replay *replay);

event_handler on_message;

/* Gates, and lists of them. Every call accepts gate 0 and then does nothing. */
#pragma once

#include "load/replay/state.h"

/* The caller holds the one reference. */
gate_id gate_new(struct replay *replay);
void gate_release(struct replay *replay, gate_id gate);

static inline gate_id gate_retain(struct replay *replay, gate_id gate)
{
    if (gate)
        gate_at(replay, gate)->references++;
    return gate;
}

/* Entering takes a reference, and leaving gives it back. Point 0 leaves without an edge. */
static inline gate_id gate_enter(struct replay *replay, gate_id gate)
{
    if (gate)
        gate_at(replay, gate)->pending++;
    return gate_retain(replay, gate);
}

void gate_leave(struct replay *replay, gate_id gate, point_id point);

/* Hands all that has left the gate, and all that will, on to the heir. */
void gate_forward(struct replay *replay, gate_id gate, gate_id heir);

/* As must_wait(), until nothing is pending. */
bool gate_holds_up(struct replay *replay, struct cursor *cursor, gate_id gate);

/* The task comes after the gate. gate_empty_into() also clears it for another round. */
void gate_follow(struct replay *replay, task_handle task, gate_id gate);
void gate_empty_into(struct replay *replay, task_handle task, gate_id gate);

/* The list takes over the caller's reference, and link_pop() hands it back. */
link_id link_push(struct replay *replay, link_id list, gate_id gate);
gate_id link_pop(struct replay *replay, link_id *list);

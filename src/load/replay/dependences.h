/* Edges between sibling tasks that name the same address. They come from the addresses alone, so
 * they are the same whether or not the earlier task had already finished. */
#pragma once

#include "load/replay/state.h"

/* Once all of the task's children have ended, or it has. */
void forget_dependences(struct replay *replay, struct live_task *task);

event_handler on_depend, on_await_dependence;

/* The readings that processes took of their own use of the machine, as the samples that a launcher
 * would have taken of them all. */
#pragma once

#include "load/replay/state.h"

event_handler on_use;
void finish_own_use(struct replay *replay);

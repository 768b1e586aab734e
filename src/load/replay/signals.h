/* Edges through objects that tasks signal and await: semaphores, condition variables, counters,
 * barriers and messages. Tickets make each object's operations replay in their true order. */
#pragma once

#include "load/replay/state.h"

event_handler on_signal, on_await, on_follows, on_enroll, on_detach;

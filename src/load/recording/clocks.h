/* Puts the hosts of a job on one clock, from the moments at which their ranks met. The ranks send
 * nothing for this, which would hang a job in which only some are recorded. */
#pragma once

#include "load/recording/directory.h"

/* Moves the clock pairs in each process's header, and sets its drift: how far its clock falls
 * behind for each nanosecond, which is never negative. Rates stay, so that work does. Returns how
 * many different clocks there were. */
size_t clocks_align(struct recording *recording);

/* The process's place in its job: its rank, its clock, and when it met the others. */
#pragma once

#include "adapt/mpi/call.h"

/* Whether that many ranks are all of them. */
bool place_spans_job(uint32_t ranks);
/* All ranks leave the call at about this time. */
void place_meet(const struct spr_thread *thread);

call_handler handle_init, handle_finalize;

/* Operations that one call starts and another completes. */
#pragma once

#include "adapt/mpi/messages.h"

/* After a call that has put a new request where its last argument points. Returns its operation,
 * for the caller to fill in at once. */
struct operation *request_add(struct mpi_call *call);

call_handler handle_start, handle_completion, handle_cancel, handle_request_free;

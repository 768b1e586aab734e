/* Each collective operation is a round, in which a member follows those that it receives from. */
#pragma once

#include "adapt/mpi/communicators.h"

struct member_range {
    uint32_t first, count;
};

/* What is left to say of a round once its operation is complete. */
struct departure {
    uint64_t round;
    struct member_range range; /* the only one, unless there is a list */
    struct member_range *list; /* from malloc */
    uint32_t listed;
};

/* Writes the events, and frees the list. */
void departure_write(struct spr_thread *thread, const struct departure *departure);

/* For a call that returns after all members have made it. Returns the round's key. */
uint64_t round_meet_all(struct mpi_call *call, struct communicator *communicator);

call_handler handle_collective;

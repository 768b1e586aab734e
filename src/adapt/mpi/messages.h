/* Point-to-point calls. Messages with one communicator, sender, receiver and tag are a channel, and
 * MPI matches them in order, so both ends can number them alike. */
#pragma once

#include "adapt/mpi/collectives.h"

/* A send, a receive or both; or a member's part in a round. */
struct operation {
    unsigned flags; /* those of enum function_flag that are still to take effect */
    uint32_t self, first_peer;
    int destination, send_tag, source, receive_tag;
    bool is_numbered; /* the receive; otherwise that is left until it is complete */
    uint64_t communicator_id;
    uint64_t send_key, receive_number;
    struct departure departure;
};

void operation_start(struct spr_thread *thread, struct operation *operation);
/* `status` is NULL for one that was cancelled or given up. */
void operation_complete(struct spr_thread *thread, const struct operation *operation,
                        const char *status);

/* Of a receive that has its number. */
uint64_t operation_channel(const struct operation *operation);

call_handler handle_transfer, handle_probe;

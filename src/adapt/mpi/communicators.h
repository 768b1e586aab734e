/* Gives each communicator an id that all its members work out alike, with no message. */
#pragma once

#include "adapt/mpi/call.h"

/* Members are numbered by rank. An intercommunicator's are one group's and then the other's. */
struct communicator {
    uint64_t handle, id;
    uint64_t rounds; /* collective operations so far */
    int rank;
    uint32_t self, members;
    uint32_t first_peer, peers; /* the members that ranks in its calls stand for */
};

/* Lasts until call_through(). NULL, with a note, for one that was made in a way unknown to us. */
struct communicator *communicator_of(struct mpi_call *call);
/* NULL if it is not known. */
struct communicator *communicator_find(word handle);

/* `origin` is the same in all its members, and differs from that of any other that they share. */
void communicator_add(word handle, uint64_t origin);

/* Made by all members of another; by the members of a group; by two groups; and freed. */
call_handler handle_derivation, handle_idup, handle_group_creation, handle_bridging, handle_freeing;

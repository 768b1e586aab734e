/* The MPI functions that make edges. */
#include "adapt/mpi/place.h"
#include "adapt/mpi/requests.h"
#include "adapt/mpi/wrap.h"

// clang-format off
WRAP(Init, 2, handle_init, STARTS | SETS_UP)
WRAP(Init_thread, 4, handle_init, STARTS | SETS_UP)
WRAP(Finalize, 1, handle_finalize, SETS_UP)

#define SEND(name, nonblocking_name, mode)                                                         \
    WRAP_COUNTED(name, 6, handle_transfer, SENDS | (mode), .communicator = 5)                      \
    WRAP_COUNTED(nonblocking_name, 7, handle_transfer, SENDS | NONBLOCKING | (mode),               \
                 .communicator = 5)                                                                \
    WRAP_COUNTED(name##_init, 7, handle_transfer, SENDS | PERSISTENT | (mode), .communicator = 5)

SEND(Send, Isend, 0)
SEND(Bsend, Ibsend, 0)
SEND(Rsend, Irsend, 0)
SEND(Ssend, Issend, SYNCHRONOUS)
WRAP_COUNTED(Recv, 7, handle_transfer, RECEIVES, .communicator = 5)
WRAP_COUNTED(Irecv, 7, handle_transfer, RECEIVES | NONBLOCKING, .communicator = 5)
WRAP_COUNTED(Recv_init, 7, handle_transfer, RECEIVES | PERSISTENT, .communicator = 5)
WRAP_COUNTED(Sendrecv, 12, handle_transfer, SENDS | RECEIVES, .communicator = 10)
WRAP_COUNTED(Isendrecv, 12, handle_transfer, SENDS | RECEIVES | NONBLOCKING, .communicator = 10)
WRAP_COUNTED(Sendrecv_replace, 9, handle_transfer, SENDS | RECEIVES, .communicator = 7)
WRAP_COUNTED(Isendrecv_replace, 9, handle_transfer, SENDS | RECEIVES | NONBLOCKING,
             .communicator = 7)

WRAP(Probe, 4, handle_probe, PEEKS, .communicator = 2)
WRAP(Iprobe, 5, handle_probe, PEEKS | POLLS, .communicator = 2)
WRAP(Mprobe, 5, handle_probe, RECEIVES, .communicator = 2)
WRAP(Improbe, 6, handle_probe, RECEIVES | POLLS, .communicator = 2)

WRAP(Start, 1, handle_start, 0)
WRAP(Startall, 2, handle_start, 0)
WRAP(Wait, 2, handle_completion, 0)
WRAP(Waitall, 3, handle_completion, COMPLETES_ALL)
WRAP(Waitany, 4, handle_completion, COMPLETES_ANY)
WRAP(Waitsome, 5, handle_completion, COMPLETES_SOME)
WRAP(Test, 3, handle_completion, POLLS)
WRAP(Testall, 4, handle_completion, COMPLETES_ALL | POLLS)
WRAP(Testany, 5, handle_completion, COMPLETES_ANY | POLLS)
WRAP(Testsome, 5, handle_completion, COMPLETES_SOME | POLLS)
WRAP(Cancel, 1, handle_cancel, 0)
WRAP(Request_free, 1, handle_request_free, 0)

/* The communicator is the last argument of the blocking form. */
#define COLLECTIVE(name, arity, nonblocking_name, nonblocking_arity, count_place, pattern)         \
    WRAP_COUNTED(name, arity, handle_collective, (pattern), .communicator = arity - 1,             \
                 .count = count_place)                                                             \
    WRAP_COUNTED(nonblocking_name, nonblocking_arity, handle_collective, NONBLOCKING | (pattern),  \
                 .communicator = arity - 1, .count = count_place)

WRAP(Barrier, 1, handle_collective, NO_COUNT)
WRAP(Ibarrier, 2, handle_collective, NO_COUNT | NONBLOCKING)
COLLECTIVE(Bcast, 5, Ibcast, 6, 1, FROM_ROOT)
COLLECTIVE(Scatter, 8, Iscatter, 9, 4, FROM_ROOT)
COLLECTIVE(Scatterv, 9, Iscatterv, 10, 5, FROM_ROOT)
COLLECTIVE(Reduce, 7, Ireduce, 8, 2, TO_ROOT)
COLLECTIVE(Gather, 8, Igather, 9, 4, TO_ROOT)
COLLECTIVE(Gatherv, 9, Igatherv, 10, 4, TO_ROOT | COUNT_BY_SOURCE)
COLLECTIVE(Allreduce, 6, Iallreduce, 7, 2, 0)
COLLECTIVE(Allgather, 7, Iallgather, 8, 4, 0)
COLLECTIVE(Allgatherv, 8, Iallgatherv, 9, 4, COUNT_BY_SOURCE)
COLLECTIVE(Alltoall, 7, Ialltoall, 8, 4, 0)
COLLECTIVE(Alltoallv, 9, Ialltoallv, 10, 5, COUNT_BY_SOURCE)
COLLECTIVE(Alltoallw, 9, Ialltoallw, 10, 5, COUNT_BY_SOURCE)
COLLECTIVE(Reduce_scatter, 6, Ireduce_scatter, 7, 2, COUNT_BY_RECEIVER)
COLLECTIVE(Reduce_scatter_block, 6, Ireduce_scatter_block, 7, 2, 0)
COLLECTIVE(Scan, 6, Iscan, 7, 2, FROM_LOWER)
COLLECTIVE(Exscan, 6, Iexscan, 7, 2, FROM_LOWER)
COLLECTIVE(Neighbor_allgather, 7, Ineighbor_allgather, 8, 4, FROM_NEIGHBOURS)
COLLECTIVE(Neighbor_allgatherv, 8, Ineighbor_allgatherv, 9, 4, FROM_NEIGHBOURS | COUNT_BY_SOURCE)
COLLECTIVE(Neighbor_alltoall, 7, Ineighbor_alltoall, 8, 4, FROM_NEIGHBOURS)
COLLECTIVE(Neighbor_alltoallv, 9, Ineighbor_alltoallv, 10, 5, FROM_NEIGHBOURS | COUNT_BY_SOURCE)
COLLECTIVE(Neighbor_alltoallw, 9, Ineighbor_alltoallw, 10, 5, FROM_NEIGHBOURS | COUNT_BY_SOURCE)

WRAP(Comm_dup, 2, handle_derivation, 0)
WRAP(Comm_dup_with_info, 3, handle_derivation, 0)
WRAP(Comm_create, 3, handle_derivation, 0)
WRAP(Comm_split, 4, handle_derivation, 0)
WRAP(Comm_split_type, 5, handle_derivation, 0)
WRAP(Cart_create, 6, handle_derivation, 0)
WRAP(Cart_sub, 3, handle_derivation, 0)
WRAP(Graph_create, 6, handle_derivation, 0)
WRAP(Dist_graph_create, 9, handle_derivation, 0)
WRAP(Dist_graph_create_adjacent, 10, handle_derivation, 0)
WRAP(Intercomm_merge, 3, handle_derivation, 0)
WRAP(Comm_idup, 3, handle_idup, NO_COUNT | NONBLOCKING)
WRAP(Comm_idup_with_info, 4, handle_idup, NO_COUNT | NONBLOCKING)
WRAP(Comm_create_group, 4, handle_group_creation, 0)
WRAP(Intercomm_create, 6, handle_bridging, 0)
WRAP(Comm_free, 1, handle_freeing, 0)
WRAP(Comm_disconnect, 1, handle_freeing, UNMODELLED)
// clang-format on

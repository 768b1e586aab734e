/* The MPI functions that may take long and make no edges. Their time is not work. */
#include "adapt/mpi/wrap.h"

/* Those that wait for no other rank, or whose edge another call has made. */
#define LOCAL(name, arity) WRAP(name, arity, call_through, 0)
#define LOCAL_COUNTED(name, arity) WRAP_COUNTED(name, arity, call_through, 0)
/* Those that may wait for one, and that the report therefore names. */
#define NAMED(name, arity) WRAP(name, arity, call_through, UNMODELLED)
#define NAMED_COUNTED(name, arity) WRAP_COUNTED(name, arity, call_through, UNMODELLED)

// clang-format off
LOCAL_COUNTED(Mrecv, 5) LOCAL_COUNTED(Imrecv, 5) LOCAL_COUNTED(Buffer_detach, 2)
LOCAL_COUNTED(File_read, 5) LOCAL_COUNTED(File_write, 5) LOCAL_COUNTED(File_read_at, 6)
LOCAL_COUNTED(File_write_at, 6) LOCAL_COUNTED(File_iread, 5) LOCAL_COUNTED(File_iwrite, 5)
LOCAL_COUNTED(File_iread_at, 6) LOCAL_COUNTED(File_iwrite_at, 6) LOCAL_COUNTED(File_read_shared, 5)
LOCAL_COUNTED(File_write_shared, 5) LOCAL_COUNTED(File_iread_shared, 5)
LOCAL_COUNTED(File_iwrite_shared, 5)
LOCAL(File_delete, 2) LOCAL(Request_get_status, 3)

/* One-sided communication. */
NAMED_COUNTED(Put, 8) NAMED_COUNTED(Get, 8) NAMED_COUNTED(Accumulate, 9)
NAMED_COUNTED(Get_accumulate, 12) NAMED_COUNTED(Rput, 9) NAMED_COUNTED(Rget, 9)
NAMED_COUNTED(Raccumulate, 10) NAMED_COUNTED(Rget_accumulate, 13) NAMED_COUNTED(Win_create, 6)
NAMED_COUNTED(Win_allocate, 6) NAMED_COUNTED(Win_allocate_shared, 6)
NAMED(Compare_and_swap, 7) NAMED(Fetch_and_op, 7) NAMED(Win_create_dynamic, 3) NAMED(Win_free, 1)
NAMED(Win_fence, 2) NAMED(Win_post, 3) NAMED(Win_start, 3) NAMED(Win_complete, 1) NAMED(Win_wait, 1)
NAMED(Win_test, 2) NAMED(Win_lock, 4) NAMED(Win_unlock, 2) NAMED(Win_lock_all, 2)
NAMED(Win_unlock_all, 1) NAMED(Win_flush, 2) NAMED(Win_flush_all, 1) NAMED(Win_flush_local, 2)
NAMED(Win_flush_local_all, 1)

/* Collective I/O. */
NAMED(File_open, 5) NAMED(File_close, 1) NAMED(File_set_size, 2) NAMED(File_preallocate, 2)
NAMED(File_set_view, 6) NAMED(File_sync, 1) NAMED(File_seek_shared, 3) NAMED(File_read_all_end, 3)
NAMED(File_write_all_end, 3) NAMED(File_read_at_all_end, 3) NAMED(File_write_at_all_end, 3)
NAMED(File_read_ordered_end, 3) NAMED(File_write_ordered_end, 3)
NAMED_COUNTED(File_read_all, 5) NAMED_COUNTED(File_write_all, 5) NAMED_COUNTED(File_read_at_all, 6)
NAMED_COUNTED(File_write_at_all, 6) NAMED_COUNTED(File_iread_all, 5)
NAMED_COUNTED(File_iwrite_all, 5) NAMED_COUNTED(File_iread_at_all, 6)
NAMED_COUNTED(File_iwrite_at_all, 6) NAMED_COUNTED(File_read_ordered, 5)
NAMED_COUNTED(File_write_ordered, 5) NAMED_COUNTED(File_read_all_begin, 4)
NAMED_COUNTED(File_write_all_begin, 4) NAMED_COUNTED(File_read_at_all_begin, 5)
NAMED_COUNTED(File_write_at_all_begin, 5) NAMED_COUNTED(File_read_ordered_begin, 4)
NAMED_COUNTED(File_write_ordered_begin, 4)

/* Other worlds, and sessions. */
NAMED(Comm_spawn, 8) NAMED(Comm_spawn_multiple, 9) NAMED(Comm_accept, 5) NAMED(Comm_connect, 5)
NAMED(Comm_join, 2) NAMED(Comm_create_from_group, 5) NAMED(Intercomm_create_from_groups, 8)
WRAP(Session_init, 3, call_through, STARTS | SETS_UP | UNMODELLED)
WRAP(Session_finalize, 1, call_through, SETS_UP)

/* Partitioned messages, and persistent collectives. */
NAMED(Psend_init, 9) NAMED(Precv_init, 9) NAMED(Barrier_init, 3)
NAMED_COUNTED(Bcast_init, 7) NAMED_COUNTED(Scatter_init, 10) NAMED_COUNTED(Scatterv_init, 11)
NAMED_COUNTED(Reduce_init, 9) NAMED_COUNTED(Gather_init, 10) NAMED_COUNTED(Gatherv_init, 11)
NAMED_COUNTED(Allreduce_init, 8) NAMED_COUNTED(Allgather_init, 9) NAMED_COUNTED(Allgatherv_init, 10)
NAMED_COUNTED(Alltoall_init, 9) NAMED_COUNTED(Alltoallv_init, 11) NAMED_COUNTED(Alltoallw_init, 11)
NAMED_COUNTED(Reduce_scatter_init, 8) NAMED_COUNTED(Reduce_scatter_block_init, 8)
NAMED_COUNTED(Scan_init, 8) NAMED_COUNTED(Exscan_init, 8) NAMED_COUNTED(Neighbor_allgather_init, 9)
NAMED_COUNTED(Neighbor_allgatherv_init, 10) NAMED_COUNTED(Neighbor_alltoall_init, 9)
NAMED_COUNTED(Neighbor_alltoallv_init, 11) NAMED_COUNTED(Neighbor_alltoallw_init, 11)
    // clang-format on

#include "adapt/mpi/abi/abi.h"

#include <mpi.h>

#ifdef OPEN_MPI
#define RUNTIME "MPI (Open MPI)"
#undef OMPI_PREDEFINED_GLOBAL
#define OMPI_PREDEFINED_GLOBAL(type, global) find(#global)
#else
#define RUNTIME "MPI (MPICH)"
#endif

_Static_assert(sizeof(MPI_Status) <= STATUS_MOST_BYTES, "a status fits");
_Static_assert(sizeof(MPI_Comm) == sizeof(MPI_Request) && sizeof(MPI_Comm) == sizeof(MPI_Group),
               "handles have one size");
_Static_assert(MPI_SUCCESS == 0, "0 is success");

struct mpi_abi DESCRIBE_ABI(void *(*find)(const char *name)) {
    (void)find;
    return (struct mpi_abi){
        .runtime = RUNTIME,
        .handle_bytes = sizeof(MPI_Comm),
        .status_bytes = sizeof(MPI_Status),
        .source_offset = offsetof(MPI_Status, MPI_SOURCE),
        .tag_offset = offsetof(MPI_Status, MPI_TAG),
        .status_ignore = (word)MPI_STATUS_IGNORE,
        .statuses_ignore = (word)MPI_STATUSES_IGNORE,
        .world = (word)MPI_COMM_WORLD,
        .self = (word)MPI_COMM_SELF,
        .null_communicator = (word)MPI_COMM_NULL,
        .any_source = MPI_ANY_SOURCE,
        .any_tag = MPI_ANY_TAG,
        .no_process = MPI_PROC_NULL,
        .root = MPI_ROOT,
        .undefined = MPI_UNDEFINED,
        .thread_multiple = MPI_THREAD_MULTIPLE,
        .cartesian = MPI_CART,
        .graph = MPI_GRAPH,
        .distributed_graph = MPI_DIST_GRAPH,
    };
}

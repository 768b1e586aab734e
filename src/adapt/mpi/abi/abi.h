/* MPI's implementations agree on the arguments of each function, and on nothing about their
 * values. The adapter passes arguments on as machine words, and reads them by this description. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef intptr_t word;

enum {
    STATUS_MOST_BYTES = 32
};

struct mpi_abi {
    const char *runtime;
    size_t handle_bytes;
    size_t status_bytes, source_offset, tag_offset;
    word status_ignore, statuses_ignore;
    word world, self, null_communicator;
    int any_source, any_tag, no_process, root, undefined;
    int thread_multiple, cartesian, graph, distributed_graph;
};

/* Some handles are the addresses of the library's objects, which `find` gives. */
typedef struct mpi_abi abi_describer(void *(*find)(const char *name));
abi_describer openmpi_abi, mpich_abi;

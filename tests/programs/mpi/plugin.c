/* An MPI program as a library, the way Python loads one. */
#include "virtual_clock.h"

#include <mpi.h>
#include <stddef.h>

int run(void);

int run(void)
{
    int rank;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    spend(rank ? 0 : 3);
    MPI_Bcast(&(int){0}, 1, MPI_INT, 0, MPI_COMM_WORLD);
    spend(rank ? 4 : 0);
    return MPI_Finalize();
}

/* Four steps of 2 ms on each rank. Rank 1 takes 50 ms more in the third. */
#include "virtual_clock.h"

#include <mpi.h>
#include <strandprof.h>

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int step = 1; step <= 4; step++) {
        SP_SCOPE("step");
        spend(rank == 1 && step == 3 ? 52 : 2);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}

# Finds each MPI. One installation at most is the default of FindMPI, and both are wanted.
set(STRANDPROF_MPIS openmpi mpich)
pkg_check_modules(MPI_openmpi QUIET IMPORTED_TARGET ompi-c)
pkg_check_modules(MPI_mpich QUIET IMPORTED_TARGET mpich)

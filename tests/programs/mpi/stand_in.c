/* What serial builds of some programs link with in place of MPI. */
int MPI_Init(int *count, char ***arguments);
int MPI_Comm_rank(int communicator, int *rank);
int MPI_Bcast(void *buffer, int count, int type, int root, int communicator);
int MPI_Finalize(void);

int MPI_Init(int *count, char ***arguments)
{
    return count || arguments;
}

int MPI_Comm_rank(int communicator, int *rank)
{
    return *rank = !communicator;
}

int MPI_Bcast(void *buffer, int count, int type, int root, int communicator)
{
    return !(buffer && count && type && communicator) || root;
}

int MPI_Finalize(void)
{
    return 42;
}

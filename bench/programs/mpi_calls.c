/* Prints the nanoseconds of one MPI call, for each kind in turn. One rank talks to itself, so that
 * nothing but the calls is timed. */
#include <mpi.h>
#include <stdio.h>
#include <time.h>

enum {
    ROUNDS = 200000
};

static int in, out;

/* Each returns how many calls it made. */

static int blocking(void)
{
    MPI_Sendrecv(&out, 1, MPI_INT, 0, 0, &in, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return 1;
}

static int exchange(int source)
{
    MPI_Request requests[2];
    MPI_Irecv(&in, 1, MPI_INT, source, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(&out, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, (MPI_Status[2]){0});
    return 3;
}

static int nonblocking(void)
{
    return exchange(0);
}

static int wildcard(void)
{
    return exchange(MPI_ANY_SOURCE);
}

static int collective(void)
{
    MPI_Allreduce(&out, &in, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    return 1;
}

static int poll(void)
{
    MPI_Iprobe(0, 0, MPI_COMM_WORLD, &in, MPI_STATUS_IGNORE);
    return 1;
}

static double now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

int main(int count, char **arguments)
{
    int (*const kinds[])(void) = {blocking, nonblocking, wildcard, collective, poll};
    MPI_Init(&count, &arguments);
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++) {
        kinds[kind]();
        double start_ns = now_ns();
        int calls = 0;
        for (int round = 0; round < ROUNDS; round++)
            calls += kinds[kind]();
        printf("%.1f\n", (now_ns() - start_ns) / calls);
    }
    return MPI_Finalize();
}

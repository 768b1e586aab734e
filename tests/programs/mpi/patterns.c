/* Patterns of communication whose work and span are known, for four ranks. Those named on the
 * command line run one after another, each in a region of its name, with barriers between them. */
#include "virtual_clock.h"

#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <strandprof.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

enum {
    RANKS = 4
};

static int rank, left, right;
static int in[RANKS], out[RANKS];

static void send(int to, int tag)
{
    MPI_Send(out, 1, MPI_INT, to, tag, WORLD);
}

static void receive(int from, int tag)
{
    MPI_Recv(in, 1, MPI_INT, from, tag, WORLD, MPI_STATUS_IGNORE);
}

static void spend_by_rank(int first, int second, int third, int fourth)
{
    spend((int[]){first, second, third, fourth}[rank]);
}

/* Work 100, span 100. */
static void relay(void)
{
    receive(left, 0);
    spend_by_rank(40, 30, 20, 10);
    send(right, 0);
}

/* Work 48. The slow ends are too far apart to hold each other up within two steps: span 21. */
static void halo(void)
{
    for (int step = 0; step < 3; step++) {
        MPI_Request requests[4];
        spend(step == 0 && rank == 0 ? 19 : step == 2 && rank == 3 ? 19 : 1);
        MPI_Irecv(&in[0], 1, MPI_INT, left, 0, WORLD, &requests[0]);
        MPI_Irecv(&in[1], 1, MPI_INT, right, 0, WORLD, &requests[1]);
        MPI_Isend(out, 1, MPI_INT, left, 0, WORLD, &requests[2]);
        MPI_Isend(out, 1, MPI_INT, right, 0, WORLD, &requests[3]);
        MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
    }
}

/* Only the root waits for the slowest. Work 111, span 40 + 5 + 2. */
static void reduction(void)
{
    spend_by_rank(10, 15, 20, 40);
    MPI_Reduce(out, in, 1, MPI_INT, MPI_SUM, 1, WORLD);
    spend_by_rank(13, 5, 0, 0);
    MPI_Allreduce(out, in, 1, MPI_INT, MPI_SUM, WORLD);
    spend(2);
}

/* The root waits for nobody, and the others for it alone. Work 64, span 31. */
static void broadcast(void)
{
    spend_by_rank(30, 0, 5, 0);
    MPI_Bcast(in, 1, MPI_INT, 2, WORLD);
    spend_by_rank(1, 26, 2, 0);
}

/* Rank 2 follows rank 1, and rank 0 does not. Work 65, span 30. */
static void scan(void)
{
    spend_by_rank(0, 20, 0, 0);
    MPI_Scan(out, in, 1, MPI_INT, MPI_SUM, WORLD);
    spend_by_rank(25, 5, 10, 5);
}

/* Only rank 3 gets anything, from ranks 0 and 2. Work 105, span 35. */
static void sparse(void)
{
    int sent[RANKS] = {[3] = rank % 2 == 0};
    int received[RANKS] = {rank == 3, 0, rank == 3, 0};
    int places[RANKS] = {0, 1, 2, 3};
    spend_by_rank(20, 30, 10, 0);
    MPI_Alltoallv(out, sent, places, MPI_INT, in, received, places, MPI_INT, WORLD);
    spend_by_rank(10, 0, 20, 15);
}

/* Rank 1 follows rank 0, and rank 2 does not. Work 55, span 30. */
static void neighbours(void)
{
    MPI_Comm line;
    MPI_Cart_create(WORLD, 1, (int[]){RANKS}, (int[]){0}, 0, &line);
    spend_by_rank(20, 0, 0, 0);
    MPI_Neighbor_allgather(out, 1, MPI_INT, in, 1, MPI_INT, line);
    spend_by_rank(0, 10, 25, 0);
    MPI_Comm_free(&line);
}

/* Work overlaps the operation. Work 53, span 20 + 7. */
static void overlap(void)
{
    MPI_Request request;
    spend_by_rank(20, 0, 0, 0);
    MPI_Iallreduce(out, in, 1, MPI_INT, MPI_SUM, WORLD, &request);
    spend_by_rank(6, 20, 0, 0);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    spend_by_rank(0, 7, 0, 0);
}

/* Each half has the same ranks and tags, in reverse order. Work 66, span 33. */
static void halves(void)
{
    MPI_Comm half;
    MPI_Comm_split(WORLD, rank % 2, -rank, &half);
    spend_by_rank(0, 0, 30, 1);
    if (rank >= 2)
        MPI_Send(out, 1, MPI_INT, 1, 0, half);
    else
        MPI_Recv(in, 1, MPI_INT, 0, 0, half, MPI_STATUS_IGNORE);
    spend_by_rank(1, 30, 0, 0);
    MPI_Barrier(half);
    spend_by_rank(0, 2, 2, 0);
    MPI_Comm_free(&half);
}

/* From rank 2 to rank 1 across two groups, and from that to rank 0. Work 30, span 30. */
static void bridge(void)
{
    MPI_Group world;
    MPI_Group group;
    MPI_Comm half;
    MPI_Comm both;
    MPI_Comm copy;
    MPI_Request request;
    MPI_Comm_group(WORLD, &world);
    MPI_Group_incl(world, 2, (int[]){rank % 2, rank % 2 + 2}, &group);
    MPI_Comm_create_group(WORLD, group, 0, &half);
    MPI_Intercomm_create(half, 0, WORLD, 1 - rank % 2, 9, &both);
    MPI_Comm_idup(both, &copy, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    spend_by_rank(0, 0, 10, 0);
    if (rank == 2)
        MPI_Send(out, 1, MPI_INT, 0, 0, both);
    if (rank == 1)
        MPI_Recv(in, 1, MPI_INT, 1, 0, both, MPI_STATUS_IGNORE);
    spend_by_rank(0, 10, 0, 0);
    MPI_Bcast(in, 1, MPI_INT, rank == 1 ? MPI_ROOT : rank == 3 ? MPI_PROC_NULL : 0, copy);
    spend_by_rank(10, 0, 0, 0);
}

/* The tags fix the order. Work 65, span 30 + 3. */
static void wildcards(void)
{
    spend_by_rank(0, 10, 30, 20);
    if (rank) {
        send(0, rank);
        return;
    }
    MPI_Request request;
    receive(MPI_ANY_SOURCE, 1);
    spend(2);
    MPI_Irecv(in, 1, MPI_INT, 2, MPI_ANY_TAG, WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    spend(1);
    receive(MPI_ANY_SOURCE, MPI_ANY_TAG);
    spend(2);
}

/* The second message is waited for first, behind a receive that is cancelled. Work 35, span 35. */
static void out_of_order(void)
{
    MPI_Request requests[3];
    for (int i = 0; rank == 1 && i < 3; i++)
        MPI_Irecv(&in[i], 1, MPI_INT, 0, 0, WORLD, &requests[i]);
    if (rank == 1) {
        MPI_Cancel(&requests[0]);
        MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
    }
    MPI_Barrier(WORLD);
    for (int i = 0; rank == 0 && i < 2; i++) {
        spend(10);
        send(1, 0);
    }
    if (rank == 1) {
        MPI_Wait(&requests[2], MPI_STATUS_IGNORE);
        spend(15);
        MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
    }
}

/* Two ranks take turns. Work 21, span 21. */
static void persistent(void)
{
    if (rank > 1)
        return;
    MPI_Request requests[2];
    MPI_Send_init(out, 1, MPI_INT, 1 - rank, 0, WORLD, &requests[0]);
    MPI_Recv_init(in, 1, MPI_INT, 1 - rank, 0, WORLD, &requests[1]);
    for (int turn = 0; turn < 6; turn++) {
        spend(turn % 2 == rank ? turn + 1 : 0);
        MPI_Startall(2, requests);
        for (int done = 0, count; done < 2; done += count)
            MPI_Waitsome(2, requests, &count, (int[2]){0}, (MPI_Status[2]){0});
    }
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
}

/* A relay by each way of polling. Work 40, span 40. */
static void polls(void)
{
    MPI_Request request;
    MPI_Message message;
    int found = 0;
    if (rank == 1)
        MPI_Irecv(in, 1, MPI_INT, left, 0, WORLD, &request);
    while (rank == 1 && !found)
        MPI_Testany(1, &request, &(int){0}, &found, MPI_STATUS_IGNORE);
    while (rank == 2 && !found)
        MPI_Iprobe(MPI_ANY_SOURCE, 0, WORLD, &found, MPI_STATUS_IGNORE);
    while (rank == 3 && !found)
        MPI_Improbe(left, 0, WORLD, &found, &message, MPI_STATUS_IGNORE);
    spend(10);
    send(right, 0);
    if (rank == 2)
        receive(left, 0);
    if (rank == 3)
        MPI_Mrecv(in, 1, MPI_INT, &message, MPI_STATUS_IGNORE);
}

/* A synchronous send waits for its receiver, and a plain one does not. Work 65, span 30. */
static void synchronous(void)
{
    spend_by_rank(0, 20, 0, 20);
    if (rank % 2)
        receive(left, 0);
    else
        (rank ? MPI_Send : MPI_Ssend)(out, 1, MPI_INT, right, 0, WORLD);
    spend_by_rank(10, 0, 15, 0);
}

/* Round a ring. Work 45, span 20 + 10. */
static void shift(void)
{
    spend_by_rank(0, 0, 0, 20);
    MPI_Sendrecv(out, 1, MPI_INT, (rank + 1) % RANKS, 0, in, 1, MPI_INT, (rank + RANKS - 1) % RANKS,
                 0, WORLD, MPI_STATUS_IGNORE);
    spend_by_rank(10, 15, 0, 0);
}

/* A relay of teams of three. Work 4 * 30, span 4 * 15. */
static void teams(void)
{
    receive(left, 0);
#pragma omp parallel for num_threads(3) schedule(static, 1)
    for (int member = 1; member <= 3; member++)
        spend(5 * member);
    send(right, 0);
}

static void *relay_by_tag(void *tag)
{
    receive(left, *(int *)tag);
    spend(*(int *)tag);
    send(right, *(int *)tag);
    return NULL;
}

/* Two relays at once. Work 4 * (3 + 7), span 4 * 7. */
static void threads(void)
{
    pthread_t other;
    pthread_create(&other, NULL, relay_by_tag, &(int){7});
    relay_by_tag(&(int){3});
    pthread_join(other, NULL);
}

/* Rank 0 sends more than any library would buffer, and rank 1 is not ready for it. */
static void late_receiver(void)
{
    static int large[1 << 18];
    if (rank == 0) {
        MPI_Send(large, 1 << 18, MPI_INT, 1, 0, WORLD);
    } else if (rank == 1) {
        MPI_Probe(0, 0, WORLD, MPI_STATUS_IGNORE); /* the sender has begun */
        spend(25);
        MPI_Recv(large, 1 << 18, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
    }
}

static void one_sided(void)
{
    MPI_Win window;
    MPI_Win_allocate_shared(sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &(int *){0}, &window);
    MPI_Win_fence(0, window);
    MPI_Put(out, 1, MPI_INT, 0, 0, 1, MPI_INT, window);
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
}

static void killed(void)
{
    if (rank == 2)
        raise(SIGKILL);
}

int main(int count, char **arguments)
{
#define PATTERN(name)                                                                              \
    {                                                                                              \
#name, name                                                                                \
    }
    // clang-format off
    static const struct {
        const char *name;
        void (*run)(void);
    } patterns[] = {
        PATTERN(relay), PATTERN(halo), PATTERN(reduction), PATTERN(broadcast), PATTERN(scan),
        PATTERN(sparse), PATTERN(neighbours), PATTERN(overlap), PATTERN(halves), PATTERN(bridge),
        PATTERN(wildcards), PATTERN(out_of_order), PATTERN(persistent), PATTERN(polls),
        PATTERN(synchronous), PATTERN(shift), PATTERN(teams), PATTERN(threads),
        PATTERN(late_receiver), PATTERN(one_sided), PATTERN(killed),
    };
    // clang-format on
    bool is_threaded = strcmp(arguments[1], "threads") == 0;
    MPI_Init_thread(NULL, NULL, is_threaded ? MPI_THREAD_MULTIPLE : MPI_THREAD_FUNNELED, &(int){0});
    MPI_Comm_rank(WORLD, &rank);
    left = rank ? rank - 1 : MPI_PROC_NULL;
    right = rank < RANKS - 1 ? rank + 1 : MPI_PROC_NULL;
    for (int i = 1; i < count; i++)
        for (size_t j = 0; j < sizeof patterns / sizeof *patterns; j++)
            if (strcmp(arguments[i], patterns[j].name) == 0) {
                sp_region region = sp_begin("pattern", sp_str("pattern", patterns[j].name));
                patterns[j].run();
                sp_end(region);
                MPI_Barrier(WORLD);
            }
    return MPI_Finalize();
}

#include "adapt/mpi/neighbours.h"

#include <stdlib.h>

static struct neighbours with_room(int count, int spare)
{
    int *ranks = calloc((size_t)count + (size_t)spare + 1, sizeof *ranks);
    return (struct neighbours){ranks, ranks ? (uint32_t)count : 0};
}

static struct neighbours in_grid(word communicator)
{
    int dimensions = 0;
    ASK(Cartdim_get, communicator, (word)&dimensions);
    struct neighbours neighbours = with_room(2 * dimensions, 0);
    for (uint32_t i = 0; i < neighbours.count; i += 2)
        ASK(Cart_shift, communicator, i / 2, 1, (word)&neighbours.ranks[i],
            (word)&neighbours.ranks[i + 1]);
    return neighbours;
}

static struct neighbours in_graph(word communicator, int rank)
{
    int count = 0;
    ASK(Graph_neighbors_count, communicator, rank, (word)&count);
    struct neighbours neighbours = with_room(count, 0);
    if (neighbours.count)
        ASK(Graph_neighbors, communicator, rank, count, (word)neighbours.ranks);
    return neighbours;
}

static struct neighbours in_distributed_graph(word communicator)
{
    int in = 0;
    int out = 0;
    int is_weighted = 0;
    ASK(Dist_graph_neighbors_count, communicator, (word)&in, (word)&out, (word)&is_weighted);
    struct neighbours neighbours = with_room(in, in + 2 * out);
    int *ranks = neighbours.ranks;
    if (neighbours.count)
        ASK(Dist_graph_neighbors, communicator, in, (word)ranks, (word)(ranks + in), out,
            (word)(ranks + 2 * in), (word)(ranks + 2 * in + out));
    return neighbours;
}

struct neighbours neighbours_of(word communicator, int rank)
{
    int topology = mpi.abi.undefined;
    ASK(Topo_test, communicator, (word)&topology);
    if (topology == mpi.abi.cartesian)
        return in_grid(communicator);
    if (topology == mpi.abi.graph)
        return in_graph(communicator, rank);
    return topology == mpi.abi.distributed_graph ? in_distributed_graph(communicator)
                                                 : (struct neighbours){0};
}

#include "adapt/mpi/communicators.h"

#include "adapt/mpi/collectives.h"
#include "adapt/mpi/counts.h"
#include "adapt/mpi/table.h"

static struct table communicators = {.entry_bytes = sizeof(struct communicator)};

struct communicator *communicator_find(word handle)
{
    return table_find(&communicators, (uint64_t)handle_of(handle));
}

struct communicator *communicator_of(struct mpi_call *call)
{
    struct communicator *found = communicator_find(call->arguments[call->function->communicator]);
    if (SPR_UNLIKELY(!found))
        call_note_unmodelled(call);
    return found;
}

/* One of a communicator's groups. */
struct side {
    int size, leader; /* the second is the world rank of its rank 0 */
    uint64_t hash;    /* of the world ranks that were asked for */
};

static struct side side_of(word handle, bool is_remote, bool hashes_all)
{
    struct side side = {0};
    word group = 0;
    word world = 0;
    if (is_remote) {
        ASK(Comm_remote_size, handle, (word)&side.size);
        ASK(Comm_remote_group, handle, (word)&group);
    } else {
        ASK(Comm_size, handle, (word)&side.size);
        ASK(Comm_group, handle, (word)&group);
    }
    ASK(Comm_group, mpi.abi.world, (word)&world);
    for (int rank = hashes_all ? side.size : 1; rank--;) {
        ASK(Group_translate_ranks, group, 1, (word)&rank, world, (word)&side.leader);
        side.hash = hash_combine(side.hash, (uint32_t)side.leader);
    }
    ASK(Group_free, (word)&group);
    ASK(Group_free, (word)&world);
    return side;
}

/* With `by_members`, nothing but its members and the origin tells it from others, so it is counted
 * among those that agree in both. */
static void add(word handle, uint64_t origin, bool by_members)
{
    if (handle == mpi.abi.null_communicator)
        return;
    int is_inter = 0;
    int rank = 0;
    ASK(Comm_test_inter, handle, (word)&is_inter);
    ASK(Comm_rank, handle, (word)&rank);
    struct side own = side_of(handle, false, by_members);
    struct side other = is_inter ? side_of(handle, true, by_members) : (struct side){0};
    bool comes_second = is_inter && other.leader < own.leader;
    uint64_t id = hash_combine(origin, own.hash + other.hash);
    if (by_members)
        id = hash_combine(id, ++*count_of(id));

    struct communicator *added = table_add(&communicators, (uint64_t)handle);
    if (added)
        *added = (struct communicator){
            .handle = (uint64_t)handle,
            .id = id,
            .rank = rank,
            .self = (uint32_t)(rank + (comes_second ? other.size : 0)),
            .members = (uint32_t)(own.size + other.size),
            .first_peer = (uint32_t)(is_inter && !comes_second ? own.size : 0),
            .peers = (uint32_t)(is_inter ? other.size : own.size),
        };
}

void communicator_add(word handle, uint64_t origin)
{
    add(handle, origin, false);
}

int handle_derivation(struct mpi_call *call)
{
    struct communicator *parent = communicator_of(call);
    if (!parent)
        return call_through(call);
    uint64_t round = round_meet_all(call, parent);
    int result = call_through(call);
    if (!result)
        add(handle_at(*call_from_end(call, 0), 0), round, false);
    return result;
}

/* The copy must not be asked anything before its request is complete. */
int handle_idup(struct mpi_call *call)
{
    struct communicator *parent = communicator_of(call);
    if (!parent)
        return call_through(call);
    struct communicator copy = *parent;
    int result = handle_collective(call);
    if (result)
        return result;
    copy.handle = (uint64_t)handle_at(*call_from_end(call, 1), 0);
    copy.id = hash_combine(~copy.id, copy.rounds);
    copy.rounds = 0;
    struct communicator *added = table_add(&communicators, copy.handle);
    if (added)
        *added = copy;
    return result;
}

static int add_by_members(struct mpi_call *call, uint64_t origin)
{
    int result = call_through(call);
    if (result)
        return result;
    word handle = handle_at(*call_from_end(call, 0), 0);
    add(handle, origin, true);
    struct communicator *added = communicator_find(handle);
    if (added)
        round_meet_all(call, added);
    return result;
}

int handle_group_creation(struct mpi_call *call)
{
    const struct communicator *parent = communicator_of(call);
    return parent
               ? add_by_members(call, hash_combine(parent->id, (uint32_t)*call_from_end(call, 1)))
               : call_through(call);
}

int handle_bridging(struct mpi_call *call)
{
    return communicator_of(call) ? add_by_members(call, 0) : call_through(call);
}

int handle_freeing(struct mpi_call *call)
{
    struct communicator *freed =
        call->arguments[0] ? communicator_find(handle_at(call->arguments[0], 0)) : NULL;
    if (freed)
        table_remove(&communicators, freed);
    return call_through(call);
}

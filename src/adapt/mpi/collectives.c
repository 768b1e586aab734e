#include "adapt/mpi/collectives.h"

#include "adapt/mpi/neighbours.h"
#include "adapt/mpi/place.h"
#include "adapt/mpi/requests.h"

#include <stdlib.h>

enum {
    /* Ranks leave a larger operation too far apart to set clocks by. */
    MEETING_MOST_ITEMS = 64
};

static uint64_t arrive(struct spr_thread *thread, struct communicator *communicator)
{
    uint64_t round = event_key(communicator->id, communicator->rounds++);
    spr_emit(thread, EVENT_ARRIVE, round, communicator->self, communicator->members);
    return round;
}

void departure_write(struct spr_thread *thread, const struct departure *departure)
{
    for (uint32_t i = 0; i < departure->listed; i++)
        spr_emit(thread, EVENT_DEPART, departure->round, departure->list[i].first,
                 departure->list[i].count, false);
    spr_emit(thread, EVENT_DEPART, departure->round, departure->range.first, departure->range.count,
             true);
    if (departure->list)
        free(departure->list);
}

uint64_t round_meet_all(struct mpi_call *call, struct communicator *communicator)
{
    struct departure departure = {arrive(call->thread, communicator),
                                  .range = {communicator->first_peer, communicator->peers}};
    departure_write(call->thread, &departure);
    return departure.round;
}

/* `most` bounds how many members will be added. */
static void add_source(struct departure *departure, uint32_t member, uint32_t most)
{
    struct member_range *range = &departure->range;
    if (range->count && member == range->first + range->count) {
        range->count++;
        return;
    }
    if (range->count && !departure->list)
        departure->list = malloc(most * sizeof *departure->list);
    if (range->count && departure->list)
        departure->list[departure->listed++] = *range;
    *range = (struct member_range){member, 1};
}

/* How many items the call receives from that source. An operation of none may return at once. */
static int64_t count_from(const struct mpi_call *call, const struct communicator *communicator,
                          uint32_t source)
{
    if (call_has(call, NO_COUNT))
        return 1;
    word count = call->arguments[call->function->count];
    if (!call_has(call, COUNT_BY_SOURCE | COUNT_BY_RECEIVER))
        return call_has(call, LARGE) ? count : (int)count;
    size_t index = call_has(call, COUNT_BY_SOURCE) ? source : (size_t)communicator->rank;
    return call_has(call, LARGE) ? ((const int64_t *)count)[index] : ((const int *)count)[index];
}

static void add_neighbours(struct departure *departure, const struct mpi_call *call,
                           const struct communicator *communicator)
{
    struct neighbours neighbours = neighbours_of((word)communicator->handle, communicator->rank);
    for (uint32_t i = 0; i < neighbours.count; i++)
        if (neighbours.ranks[i] >= 0 && count_from(call, communicator, i))
            add_source(departure, (uint32_t)neighbours.ranks[i], neighbours.count);
    free(neighbours.ranks);
}

/* Only for a call that has succeeded, whose arguments are therefore sound. */
static void find_sources(struct departure *departure, const struct mpi_call *call,
                         const struct communicator *communicator)
{
    struct member_range peers = {communicator->first_peer, communicator->peers};
    if (call_has(call, FROM_ROOT | TO_ROOT)) {
        int root = (int)call->arguments[call->function->communicator - 1];
        bool is_inter = communicator->peers != communicator->members;
        bool is_root = root == (is_inter ? mpi.abi.root : communicator->rank);
        if (call_has(call, TO_ROOT) ? !is_root : is_root || root < 0)
            return;
        if (call_has(call, FROM_ROOT))
            peers = (struct member_range){peers.first + (uint32_t)root, 1};
    }
    if (call_has(call, FROM_LOWER))
        peers.count = communicator->self;

    if (call_has(call, FROM_NEIGHBOURS)) {
        add_neighbours(departure, call, communicator);
    } else if (call_has(call, COUNT_BY_SOURCE)) {
        for (uint32_t peer = 0; peer < peers.count; peer++)
            if (peers.first + peer == communicator->self || count_from(call, communicator, peer))
                add_source(departure, peers.first + peer, peers.count);
    } else if (count_from(call, communicator, 0)) {
        departure->range = peers;
    }
}

/* Every rank must come to the same answer. */
static bool is_meeting(const struct mpi_call *call, const struct communicator *communicator)
{
    if (call_has(call, FROM_ROOT | TO_ROOT | FROM_LOWER | FROM_NEIGHBOURS | COUNT_BY_SOURCE |
                           COUNT_BY_RECEIVER) ||
        (mpi.is_threaded && (word)communicator->handle != mpi.abi.world))
        return false;
    int64_t items = count_from(call, communicator, 0);
    return items && items <= MEETING_MOST_ITEMS && place_spans_job(communicator->peers);
}

int handle_collective(struct mpi_call *call)
{
    struct communicator *found = communicator_of(call);
    if (!found)
        return call_through(call);
    struct departure departure = {.round = arrive(call->thread, found)};
    struct communicator communicator = *found;
    int result = call_through(call);
    if (!result)
        find_sources(&departure, call, &communicator);
    if (!result && call_has(call, NONBLOCKING)) {
        *request_add(call) = (struct operation){.departure = departure};
        return result;
    }
    if (!result && is_meeting(call, &communicator))
        place_meet(call->thread);
    departure.round = ROUND_OF_CALL;
    departure_write(call->thread, &departure);
    return result;
}

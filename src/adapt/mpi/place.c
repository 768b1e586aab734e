#include "adapt/mpi/place.h"

#include "adapt/mpi/collectives.h"
#include "record/job.h"
#include "record/process.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MEETINGS_BETWEEN_NOTES = 32
};

static struct job_place launched;
static struct job_place *joined; /* in the header */
static uint64_t meetings;

static void take_launched_place(void)
{
    joined = NULL;
    if (launched.ranks)
        spr_take_job_place(launched.rank, launched.ranks);
}

/* Every process of a rank is part of it, whether or not it uses MPI. */
__attribute__((constructor)) static void read_rank(void)
{
    const char *given = getenv(ENV_RANK);
    if (given) {
        int saved_errno = errno;
        char *rest;
        launched.rank = (uint32_t)strtoul(given, &rest, 10);
        launched.ranks = (uint32_t)strtoul(rest, NULL, 10);
        take_launched_place();
        errno = saved_errno;
    }
    pthread_atfork(NULL, NULL, take_launched_place);
}

bool place_spans_job(uint32_t ranks)
{
    return joined && ranks == joined->ranks;
}

static void note_meeting(const struct spr_thread *thread, size_t which)
{
    joined->meetings[which] =
        (struct meeting){++meetings, clock_read_ticks(thread->use_processor_clock)};
}

void place_meet(const struct spr_thread *thread)
{
    /* Where they come often, the clock is worth reading for only some. */
    if (meetings >= MEETINGS_BETWEEN_NOTES && meetings % MEETINGS_BETWEEN_NOTES) {
        meetings++;
        return;
    }
    note_meeting(thread, MEETING_LATEST);
    if (!joined->meetings[MEETING_FIRST].number)
        joined->meetings[MEETING_FIRST] = joined->meetings[MEETING_LATEST];
}

/* Returns what tells this world's keys from those of others in the recording. */
static uint64_t join(const struct spr_thread *thread)
{
    int rank = 0;
    int size = 0;
    word parent = 0;
    ASK(Comm_rank, mpi.abi.world, (word)&rank);
    ASK(Comm_size, mpi.abi.world, (word)&size);
    ASK(Comm_get_parent, (word)&parent);
    if (parent != mpi.abi.null_communicator)
        return ~(uint64_t)size;
    /* A launcher that MPI does not understand makes each rank a world of its own. */
    bool is_alone = size == 1 && launched.ranks > 1;
    joined = is_alone ? spr_take_job_place(launched.rank, launched.ranks)
                      : spr_take_job_place((uint32_t)rank, (uint32_t)size);
    if (joined)
        joined->has_joined = true;
    if (place_spans_job((uint32_t)size))
        note_meeting(thread, MEETING_START);
    return size == 1 ? hash_combine(launched.rank, (uint64_t)getpid()) : (uint64_t)size;
}

int handle_init(struct mpi_call *call)
{
    int result = call_through(call);
    int is_started = 0;
    if (!result)
        ASK(Initialized, (word)&is_started);
    if (!is_started || communicator_find(mpi.abi.world))
        return result;
    spr_note(RECORDED_RUNTIME, mpi.abi.runtime);
    uint64_t world = join(call->thread);
    communicator_add(mpi.abi.world, world);
    communicator_add(mpi.abi.self, ~world);
    struct communicator *all = communicator_find(mpi.abi.world);
    if (all)
        round_meet_all(call, all);
    int level = 0;
    ASK(Query_thread, (word)&level);
    mpi.is_threaded = level == mpi.abi.thread_multiple;
    return result;
}

int handle_finalize(struct mpi_call *call)
{
    struct communicator *all = communicator_find(mpi.abi.world);
    if (!all)
        return call_through(call);
    uint32_t ranks = all->members;
    round_meet_all(call, all);
    int result = call_through(call);
    /* Ranks leave it far apart, so it serves only where nothing better came after the first. */
    if (place_spans_job(ranks) && meetings < MEETING_COUNT)
        note_meeting(call->thread, MEETING_LATEST);
    return result;
}

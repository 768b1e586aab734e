/* A job is several processes, its ranks, that were started together and pass messages. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* "RANK RANKS", from the launcher, for every process of a rank. */
#define ENV_RANK "STRANDPROF_RANK"
/* Says which job a directory is being recorded by. */
#define JOB_FILE_NAME "job"
/* Empty files with which the ranks' launchers keep count of each other. */
#define RANK_FILE_SUFFIX ".rank"

enum {
    JOB_MOST_RANKS = 1 << 24
};

/* A moment that all ranks pass at nearly the same time, which is what aligns their clocks. */
struct meeting {
    uint64_t number; /* from 1, and the same in every rank; 0 if it has not happened */
    uint64_t ticks;
};

enum {
    MEETING_START,
    MEETING_FIRST, /* the one after the start, which ranks leave closer together */
    MEETING_LATEST,
    MEETING_COUNT
};

/* Part of a process's header. All zero outside a job. */
struct job_place {
    uint32_t rank, ranks;
    uint32_t first_cpu;  /* of its affinity mask */
    uint32_t has_joined; /* this is the rank's process that passes the messages */
    uint64_t clock;      /* equal in processes whose monotonic clocks agree */
    struct meeting meetings[MEETING_COUNT];
};

static inline bool job_has_rank(const struct job_place *place)
{
    return place->rank < place->ranks && place->ranks <= JOB_MOST_RANKS;
}

/* The second operand of EVENT_CALL. */
enum call_purpose {
    CALL_COMMUNICATES,
    CALL_SETS_UP, /* or shuts down */
    CALL_POLLS,   /* returns at once, whether or not what it asks for is there */
};

/* As the key of EVENT_DEPART: the round that this call has arrived at. */
#define ROUND_OF_CALL 0

/* Bits of the second operand of EVENT_MESSAGE, in the order in which they take effect. */
enum message_step {
    MESSAGE_SEND = 1,
    MESSAGE_POST = 2,         /* the receiver asks for it */
    MESSAGE_PEEK = 4,         /* the call ends after the send */
    MESSAGE_RECEIVE = 8,      /* the same, and the receiver is done with it */
    MESSAGE_SENT = 16,        /* the sender is done with it */
    MESSAGE_SYNCHRONOUS = 32, /* with MESSAGE_SENT: the call ends after the post */
};

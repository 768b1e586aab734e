/* One call of an MPI function, on its way through the adapter. */
#pragma once

#include "adapt/call_sites/call_sites.h"
#include "adapt/mpi/library.h"
#include "format/job.h"

enum function_flag {
    SENDS = 1 << 0,
    RECEIVES = 1 << 1,
    PEEKS = 1 << 2,
    SYNCHRONOUS = 1 << 3,
    NONBLOCKING = 1 << 4, /* its last argument is for a request */
    PERSISTENT = 1 << 5,  /* likewise */
    POLLS = 1 << 6,
    LARGE = 1 << 7, /* its counts have 64 bits */
    STARTS = 1 << 8,
    SETS_UP = 1 << 9,
    UNMODELLED = 1 << 10,

    /* Whom a collective's member needs something from: all the others, unless one of these. */
    FROM_ROOT = 1 << 11,
    TO_ROOT = 1 << 12,
    FROM_LOWER = 1 << 13,
    FROM_NEIGHBOURS = 1 << 14,
    /* What its `count` argument is, unless it is one number for all that it receives. */
    NO_COUNT = 1 << 15,
    COUNT_BY_SOURCE = 1 << 16,
    COUNT_BY_RECEIVER = 1 << 17,

    /* Which of its requests a call completes: the only one, unless one of these. */
    COMPLETES_ALL = 1 << 18,
    COMPLETES_ANY = 1 << 19,
    COMPLETES_SOME = 1 << 20,
};

struct mpi_call;

/* Makes the real call with call_through(), and returns its result. */
typedef int call_handler(struct mpi_call *call);

struct mpi_function {
    const char *profiling_name; /* PMPI_Send, which ends with the plain one */
    call_handler *handler;
    unsigned flags;
    uint8_t last, communicator, count; /* places among the arguments */
    atomic_bool is_noted;
    _Atomic(void *) next[2]; /* by whether the profiling name was called, if it is global */
};

struct mpi_call {
    struct mpi_function *function;
    word *arguments; /* MOST_ARGUMENTS of them */
    void *next;
    struct spr_thread *thread;
    bool is_silent; /* one more poll of a spin, of which nothing has been written */
    bool has_found; /* a poll's result */
    bool was_in_runtime, is_locked;
};

/* The last two are a struct call_origin, which is slow to pass whole. */
int call_intercept(struct mpi_function *function, bool by_profiling_name, word *arguments,
                   const void *caller, const char *stack);

/* Handlers have the adapter's tables to themselves, except while this runs. */
int call_through(struct mpi_call *call);

/* A poll has found what it looked for. Call this before writing any event of it. */
void call_found(struct mpi_call *call);

/* For a call whose edges cannot be known. */
void call_note_unmodelled(struct mpi_call *call);

SPR_INLINE bool call_has(const struct mpi_call *call, unsigned any_of_flags)
{
    return call->function->flags & any_of_flags;
}

/* Counted from the last argument, which is 0. */
SPR_INLINE word *call_from_end(const struct mpi_call *call, unsigned places)
{
    return &call->arguments[call->function->last - places];
}

/* `subject` is a hash. Keys are never 0, and always take eight bytes in an event. */
SPR_INLINE uint64_t event_key(uint64_t subject, uint64_t number)
{
    return (subject + number * HASH_GOLDEN) >> 9 | UINT64_C(1) << 55;
}

/* The events in a thread's stream, which say nothing of the runtime that caused them.
 *
 * An event is a code byte; if it is timed, 16 bits of ticks since the last timed one; its operands
 * as varints; and, if it has text, as many bytes as its last operand says. An untimed event happens
 * at the time of the last timed one. "The task" is the innermost one that the thread is running. */
#pragma once

#include "base/hash.h"
#include "base/varint.h"

#include <stdbool.h>

/* X(name, timed, operands, has text). Codes count from 1, so new events go at the end. */
#define EVENTS(X)                                                                                  \
    /* role: first in every stream */                                                              \
    X(THREAD, 0, 1, 0)                                                                             \
    /* length */                                                                                   \
    X(THREAD_NAME, 0, 1, 1)                                                                        \
    X(THREAD_END, 1, 0, 0)                                                                         \
    /* ticks passed; ns preempted and ns blocked since the last one; the recorder's own ticks */   \
    X(CHECKPOINT, 0, 4, 0)                                                                         \
    /* Only moves the time on. */                                                                  \
    X(TICK, 1, 0, 0)                                                                               \
    /* id: created tasks take this id and those after it */                                        \
    X(TASK_IDS, 0, 1, 0)                                                                           \
    /* site, task flags: the task creates another, and pauses in the runtime */                    \
    X(CREATE, 1, 2, 0)                                                                             \
    /* task */                                                                                     \
    X(BEGIN, 1, 1, 0)                                                                              \
    /* family, this member's weight, the whole family's weight */                                  \
    X(BEGIN_MEMBER, 1, 3, 0)                                                                       \
    /* The task beneath goes on as it was, working or paused. */                                   \
    X(END, 1, 0, 0)                                                                                \
    X(SUSPEND, 1, 0, 0)                                                                            \
    /* task, how many times it has suspended (modulo SUSPENSION_MODULUS) */                        \
    X(RESUME, 1, 2, 0)                                                                             \
    /* The task is the runtime's own: it is no work, and its children are its parent's. */         \
    /* Those that it creates with site 0 take its site, and are serial or divisible as it is. */   \
    X(PLUMBING, 0, 0, 0)                                                                           \
    /* site, pause reason */                                                                       \
    X(PAUSE, 1, 2, 0)                                                                              \
    X(CONTINUE, 1, 0, 0)                                                                           \
    /* site: one strand ends and the next begins */                                                \
    X(CUT, 1, 1, 0)                                                                                \
    /* 1 or 0: whether the open strand and those after it are divisible */                         \
    X(DIVISIBLE, 0, 1, 0)                                                                          \
    /* The task continues, after its children. */                                                  \
    X(JOIN_CHILDREN, 1, 0, 0)                                                                      \
    X(GROUP_BEGIN, 0, 0, 0)                                                                        \
    /* The task continues, after all that descends from it since GROUP_BEGIN. */                   \
    X(GROUP_END, 1, 0, 0)                                                                          \
    /* The task continues, after its whole team has arrived and the team's tasks have ended. */    \
    X(BARRIER, 1, 0, 0)                                                                            \
    /* site, 1 if its pieces are divisible: the member enters a loop that its team shares */       \
    X(LOOP_BEGIN, 0, 2, 0)                                                                         \
    /* The task continues with a piece of the loop, parallel to its other pieces. */               \
    X(LOOP_PIECE, 1, 0, 0)                                                                         \
    /* The task continues, after its pieces. */                                                    \
    X(LOOP_END, 1, 0, 0)                                                                           \
    /* address, dependence mode: of the next task created, among its siblings */                   \
    X(DEPEND, 0, 2, 0)                                                                             \
    /* address, dependence mode: the task follows the children that conflict with that */          \
    X(AWAIT_DEPENDENCE, 0, 2, 0)                                                                   \
    /* key, signal mode, ticket */                                                                 \
    X(SIGNAL, 0, 3, 0)                                                                             \
    /* key, await mode, ticket */                                                                  \
    X(AWAIT, 0, 3, 0)                                                                              \
    /* key, ticket: the next task created signals the key at its end; awaits wait for that */      \
    /* Key 0 stands for the key that the task itself was enrolled with, and needs no ticket. */    \
    X(ENROLL, 0, 2, 0)                                                                             \
    /* key, ticket: the task is complete only once the key has a queued signal too */              \
    X(DETACH, 0, 2, 0)                                                                             \
    /* lock, site, acquisitions, ticks held: totals for the open strand */                         \
    X(LOCK_USE, 0, 4, 0)                                                                           \
    /* slot, length: the slot stands for this text from now on */                                  \
    X(TEXT, 0, 2, 1)                                                                               \
    /* text slot: names the next task created, region begun or mark */                             \
    X(LABEL, 0, 1, 0)                                                                              \
    /* site */                                                                                     \
    X(REGION_BEGIN, 1, 1, 0)                                                                       \
    /* The task's innermost region ends. */                                                        \
    X(REGION_END, 1, 0, 0)                                                                         \
    /* site: a region of no length */                                                              \
    X(MARK, 1, 1, 0)                                                                               \
    /* name's text slot, value kind, value: of the slice that last began or ended */               \
    X(DIMENSION, 0, 3, 0)                                                                          \
    /* name's text slot, the bits of a double */                                                   \
    X(SAMPLE, 1, 2, 0)                                                                             \
    /* counter, how much it rose between the last timed event and the next */                      \
    X(COUNTER, 0, 2, 0)                                                                            \
    /* region_number(): that region of the task ends, and any left open inside it */               \
    X(REGION_END_OF, 1, 1, 0)                                                                      \
    /* text slot: the pool that this thread works for */                                           \
    X(EXECUTOR, 0, 1, 0)                                                                           \
    /* graph or 0, site: a counted task begins as a child of the graph, and takes the label */     \
    X(BEGIN_NODE, 1, 2, 0)                                                                         \
    /* graph, 1 or 0: it starts again after the task, under the next id, or else is complete */    \
    X(GRAPH_END, 0, 2, 0)                                                                          \
    /* key, round: what the task has done so far comes before that GATHER */                       \
    X(FEED, 0, 2, 0)                                                                               \
    /* key, round, how many FEEDs: the task follows them all */                                    \
    X(GATHER, 0, 3, 0)                                                                             \
    /* site: the program made something that can be run as a task. It takes the next task id. */   \
    X(OBJECT, 0, 1, 0)                                                                             \
    /* object, method: what the task that has just begun is an execution of */                     \
    X(RUNS, 0, 2, 0)                                                                               \
    /* site that names an executor's class, its number: the next task created was handed to it */  \
    X(SUBMIT, 0, 2, 0)                                                                             \
    /* moment, text slot: a call stack, as sites in decimal, innermost first, each with a space */ \
    X(CONTEXT, 0, 2, 0)                                                                            \
    /* ns: the next task created is held back that long, which is no time in a queue */            \
    X(DUE, 0, 1, 0)                                                                                \
    /* site, call purpose: the task pauses in a call that talks to other ranks; it is a slice */   \
    X(CALL, 1, 2, 0)                                                                               \
    /* The task continues, after all that the events since CALL have made it follow. */            \
    X(RETURN, 1, 0, 0)                                                                             \
    /* The task has done nothing but poll since RETURN, so that call goes on. */                   \
    X(CALL_AGAIN, 0, 0, 0)                                                                         \
    /* key that is the same in both ranks and is used once, message steps */                       \
    X(MESSAGE, 0, 2, 0)                                                                            \
    /* key that is the same in all members and is used once, member, members: joins a round */     \
    X(ARRIVE, 0, 3, 0)                                                                             \
    /* key, first, count, 1 if that is all: the call ends after those members have arrived */      \
    X(DEPART, 0, 4, 0)                                                                             \
    /* length: what the thread is in the middle of, as in format/situation.h. First in a chunk. */ \
    X(SITUATION, 0, 1, 1)                                                                          \
    /* microseconds passed, of user CPU, of kernel CPU; context switches: of the whole process */  \
    X(USE, 0, 4, 0)                                                                                \
    /* site, task flags: of the task that has just begun, for a reader who did not see it created  \
     */                                                                                            \
    X(TASK_IS, 0, 2, 0)                                                                            \
    /* key: the next task created follows that key's first queued signal, and not its creator */   \
    /* With key 0, it follows only what it awaits. */                                              \
    X(FOLLOWS, 0, 1, 0)

enum event_code {
    EVENT_NONE,
#define EVENT_CODE(name, timed, operands, has_text) EVENT_##name,
    EVENTS(EVENT_CODE)
#undef EVENT_CODE
    EVENT_CODE_COUNT
};

enum thread_role {
    ROLE_PROGRAM, /* works whenever it is not paused */
    ROLE_WORKER,  /* works only inside the tasks that it begins */
    ROLE_SERVICE, /* a runtime's helper, such as a compiler thread */
};

enum create_flag {
    CREATE_COUNTED = 1,      /* one of the runtime's explicit tasks */
    CREATE_SERIAL = 2,       /* its creator goes on only after it */
    CREATE_DIVISIBLE = 4,    /* more threads would have cut its work into more pieces */
    CREATE_FAMILY = 8,       /* never runs itself: members begin in its name */
    CREATE_TEAM = 16,        /* a family whose members share barriers and loops */
    CREATE_INDEPENDENT = 32, /* no join of children or of a group waits for it */
};

enum pause_reason {
    PAUSE_RUNTIME, /* creating or scheduling */
    PAUSE_WAIT,    /* for other tasks, or for something to do */
    PAUSE_LOCK,
    PAUSE_REASON_COUNT,
};

/* Neighbours of one mode run in parallel, except for DEPEND_WRITE. */
enum dependence_mode {
    DEPEND_WRITE,
    DEPEND_READ,
    DEPEND_COMMUTE,
    DEPEND_WRITE_ALL, /* conflicts with every address */
};

enum signal_mode {
    SIGNAL_REPLACE, /* takes the place of earlier signals: a futex */
    SIGNAL_ADD,     /* adds to them: a latch, or a counter */
    SIGNAL_QUEUE,   /* is for one AWAIT_DEQUEUE: a semaphore, or a message */
    SIGNAL_ARRIVE,  /* at a barrier, whose AWAIT_DEPART follows all arrivals of that round */
    SIGNAL_FORGET,  /* no signal: the object is gone, and its key may be used again */
};

enum await_mode {
    AWAIT_OBSERVE, /* follows the signals so far, and leaves them for others */
    AWAIT_CONSUME, /* the same, and clears them */
    AWAIT_DEQUEUE,
    AWAIT_DEPART,
    AWAIT_PEEK, /* follows the first queued signal, and leaves it for others: a future */
};

/* Added to a signal or await mode. */
enum sync_flag {
    SYNC_SHARED = 8, /* the key means the same in every process of the recording */
    SYNC_REAPS = 16, /* the signal is a child's end: without it, that child was not recorded */
};

enum execution_method {
    METHOD_RUN,
    METHOD_CALL,
    METHOD_EXEC,
    METHOD_COUNT,
};

enum context_moment {
    CONTEXT_CREATION,   /* of the next object, or else of the next task created */
    CONTEXT_SUBMISSION, /* of the next task created */
    CONTEXT_EXECUTION,  /* of the task that has just begun */
    CONTEXT_MOMENT_COUNT,
};

enum value_kind {
    VALUE_TEXT,    /* a text slot */
    VALUE_INTEGER, /* zigzag */
    VALUE_REAL,    /* the bits of a double */
    VALUE_BOOLEAN,
};

enum {
    EVENT_MAX_OPERANDS = 4,
    EVENT_MAX_BYTES = 3 + EVENT_MAX_OPERANDS * VARINT_MAX_BYTES, /* without text */
    EVENT_MAX_DELTA_TICKS = 0xffff,
    EVENT_MAX_TEXT_BYTES = 4096,
    TEXT_SLOTS = 1024,
    CONTEXT_MAX_FRAMES = 256,
    TICKET_LANE_BITS = 12,
    SUSPENSION_MODULUS = 1 << 20, /* far more than a chunk can hold */
};

/* Tickets put the operations on a key in their true order without comparing clocks. Keys share
 * lanes, and each lane of a process counts from 1. Ticket 0 leaves an operation unordered. */
static inline unsigned ticket_lane(uint64_t key)
{
    return (unsigned)((key * HASH_GOLDEN) >> (64 - TICKET_LANE_BITS));
}

enum {
    REGION_NUMBER_BITS = 56
};

/* Names a region in its process: `count` is how many its stream had begun, with this one. */
static inline uint64_t region_number(uint32_t stream, uint64_t count)
{
    return (((uint64_t)stream << 36) + count) % (UINT64_C(1) << REGION_NUMBER_BITS);
}

struct event_shape {
    uint8_t timed, operands, has_text;
};

static inline struct event_shape event_shape_of(enum event_code code)
{
    static const struct event_shape shapes[EVENT_CODE_COUNT] = {
#define EVENT_SHAPE(name, timed, operands, has_text) [EVENT_##name] = {timed, operands, has_text},
        EVENTS(EVENT_SHAPE)
#undef EVENT_SHAPE
    };
    return shapes[code];
}

struct event {
    enum event_code code;
    uint16_t delta_ticks;
    uint64_t operand[EVENT_MAX_OPERANDS];
    const char *text; /* not terminated */
};

/* Writes at most EVENT_MAX_BYTES and the text, and returns the end. With a constant code, this
 * compiles to a few stores. */
__attribute__((always_inline)) static inline uint8_t *event_encode(uint8_t *out,
                                                                   const struct event *event)
{
    struct event_shape shape = event_shape_of(event->code);
    *out++ = (uint8_t)event->code;
    if (shape.timed) {
        memcpy(out, &event->delta_ticks, sizeof event->delta_ticks);
        out += sizeof event->delta_ticks;
    }
#pragma GCC unroll 4
    for (unsigned i = 0; i < shape.operands; i++)
        out = varint_put(out, event->operand[i]);
    if (shape.has_text && event->text) {
        memcpy(out, event->text, event->operand[shape.operands - 1]);
        out += event->operand[shape.operands - 1];
    }
    return out;
}

/* Reads the event at `in`, whose first byte is `code`. Returns its end, or NULL if that would lie
 * past `end`. EVENT_MAX_BYTES after `end` must be readable. */
__attribute__((always_inline)) static inline const uint8_t *
event_decode(enum event_code code, const uint8_t *in, const uint8_t *end, struct event *event)
{
    struct event_shape shape = event_shape_of(code);
    event->code = code;
    in++;
    if (shape.timed) {
        memcpy(&event->delta_ticks, in, sizeof event->delta_ticks);
        in += sizeof event->delta_ticks;
    }
#pragma GCC unroll 4
    for (unsigned i = 0; i < shape.operands; i++)
        in = varint_get(in, &event->operand[i]);
    if (in > end)
        return NULL;
    if (!shape.has_text)
        return in;
    uint64_t length = event->operand[shape.operands - 1];
    event->text = (const char *)in;
    return length <= (uint64_t)(end - in) ? in + length : NULL;
}

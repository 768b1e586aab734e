/* The files of a recording, and the fixed-size headers in them. docs/format.md is the reference. */
#pragma once

#include "format/job.h"

#include <stdatomic.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "recordings are little-endian");

#define RECORDING_SUFFIX ".strand"
#define PROCESS_FILE_SUFFIX ".events"
#define RUN_FILE_SUFFIX ".run"
#define CONTROL_FILE_SUFFIX ".control"
#define RING_FILE_SUFFIX ".ring"
#define SYMBOLS_FILE_NAME "symbols"
#define MERGED_FILE_NAME "merged"

/* Where the recorder writes, and "monotonic" to keep it off the processor's own counter. */
#define ENV_RECORDING "STRANDPROF"
#define ENV_CLOCK "STRANDPROF_CLOCK"
/* For each counter, "TYPE CONFIG CONFIG1 CONFIG2 MODES NAME;" as in format/counter.h. */
#define ENV_COUNTERS "STRANDPROF_COUNTERS"
/* How many threads `run --threads` asks of the program. */
#define ENV_THREADS "STRANDPROF_THREADS"
/* Not empty if tasks' calling contexts are wanted. */
#define ENV_STACKS "STRANDPROF_STACKS"
/* The fields of struct control_settings, in decimal, with a space after each. */
#define ENV_CONTROL "STRANDPROF_CONTROL"
/* Equal to ENV_RECORDING once that directory is known to belong to this run. */
#define ENV_JOINED "STRANDPROF_JOINED"

#define FILE_MAGIC "STRANDPF"

enum {
    FORMAT_VERSION = 1,
    PROCESS_HEADER_BYTES = 1024,
    CHUNK_ALIGNMENT = 64,
    CHUNK_MAX_BYTES = 64 << 10, /* with its header */
};

/* Every file of a recording starts with this. */
struct file_signature {
    char magic[8];
    uint32_t version;
    uint32_t reserved;
};

enum clock_kind {
    CLOCK_KIND_MONOTONIC, /* a tick is a nanosecond of CLOCK_MONOTONIC */
    CLOCK_KIND_PROCESSOR, /* the TSC, or Arm's virtual counter */
};

struct clock_pair {
    uint64_t ticks, monotonic_ns;
};

enum process_ending {
    ENDING_NONE, /* still running, or killed */
    ENDING_EXIT,
    ENDING_EXEC,
    ENDING_SNAPSHOT, /* it still ran when this copy was taken */
};

/* Stays mapped while the process runs, so every field is current however the process ends. */
struct process_header {
    struct file_signature signature;
    _Atomic uint64_t allocated_bytes; /* where the next chunk goes */
    _Atomic uint64_t written_bytes;   /* a shorter file has been cut */
    struct clock_pair first_clock;
    struct clock_pair later_clocks[2]; /* written in turn, so that one is always whole */
    _Atomic uint32_t later_clock_index;
    uint32_t clock_kind;
    uint32_t event_cost_millitick;
    _Atomic uint32_t ending;
    _Atomic uint32_t stop_errno; /* why recording stopped early, or 0 */
    uint32_t pid, parent_pid, exec_count;
    uint64_t start_time; /* field 22 of /proc/PID/stat: with the pid, it names the process */
    _Atomic uint64_t lost_events; /* by threads that have no buffer to count them in */
    uint32_t usable_cores;        /* in the affinity mask */
    /* Whenever this is 0, all that had been allocated before has been written. */
    _Atomic uint32_t unfinished_appends;
    char host[72];
    char program[256];
    /* How far `run --online` has read, or 0. The process holds back rather than get far ahead. */
    _Atomic uint64_t read_bytes;
    struct job_place job;
    uint64_t end_ns; /* on the monotonic clock, once it has an ending */
};

_Static_assert(sizeof(struct process_header) <= PROCESS_HEADER_BYTES, "the header fits");

enum chunk_kind {
    CHUNK_EVENTS = 0x56455053,  /* "SPEV": a buffer written out at its used length */
    CHUNK_BUFFER = 0x55425053,  /* "SPBU": a mapped buffer, always CHUNK_MAX_BYTES long */
    CHUNK_RECORDS = 0x45525053, /* "SPRE": records, as in format/record.h */
};

struct chunk_header {
    uint32_t kind;
    _Atomic uint32_t length; /* committed bytes after this header */
    uint32_t stream;         /* one for each thread, never reused */
    uint32_t sequence;       /* counts the stream's chunks from 0 */
    uint64_t base_ticks;     /* the first event's time counts from here */
    uint64_t next_task;      /* the id that the first created task takes */
    uint64_t last_task;      /* the first task operand counts from here */
    uint32_t tid;
    /* At exit, a running thread had spent tail_ns on a CPU since its last event. That holds only
     * while `length` still equals tail_length. With TAIL_IS_CPU_CLOCK, tail_ns is the thread's CPU
     * clock at its last checkpoint, or when recording was started. */
    uint32_t tail_length;
    uint64_t tail_ns;
    uint64_t lost_events : 48;
    uint64_t period : 14;       /* in which the stream last went on after a stop, from 1 */
    uint64_t has_situation : 1; /* a reader can start here */
    uint64_t has_stopped : 1;   /* the thread recorded nothing for a time after this chunk */
};

#define TAIL_IS_CPU_CLOCK UINT32_MAX

_Static_assert(sizeof(struct chunk_header) == CHUNK_ALIGNMENT, "a header never straddles pages");

/* Under --keep-last, all processes write their chunks of events into one file, round and round. */
struct ring_entry {
    uint64_t checksum; /* ring_checksum(), which fails once any of it has been written over */
    uint64_t position; /* in the file, plus the ring's size for each lap before this one */
    uint64_t monotonic_ns, start_time;
    uint32_t pid, exec_count;
    uint64_t unused[3];
    struct chunk_header chunk;
};

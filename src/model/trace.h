/* All that is known of one run, whatever tool or runtime it came from. Times are nanoseconds from
 * the start of the run. The task graph is handed on apart, through model/graph_sink.h. */
#pragma once

#include "base/site_traits.h"
#include "model/slices.h"

#include <stdbool.h>

typedef VECTOR(string_id) string_ids;

/* A place in the program, with what happens there. Any string may be empty. */
struct site {
    string_id type; /* "task", "loop", "thread", "region" */
    string_id name; /* one that the user gave */
    string_id file, function;
    uint32_t line;
    string_id address; /* "libfoo.so+0x1234", only where the line is unknown */
    string_id
        inlined_in;  /* of a stack frame: the callers that it was compiled into, as a context */
    uint32_t traits; /* enum site_trait */
};

struct process {
    string_id program, host;
    uint32_t pid;
    uint32_t rank;         /* read it with process_rank() */
    uint32_t usable_cores; /* 0 if unknown */
    int64_t begin_ns, end_ns;
    bool ended_cleanly;
    bool has_processor_clock; /* and not the slower one of the kernel */
};

/* Where a thread's time went, between its first event and its last. */
struct thread_times {
    int64_t work_ns;
    int64_t runtime_ns;   /* on a CPU, creating and scheduling tasks */
    int64_t wait_ns;      /* for other tasks or for something to do, spinning or asleep */
    int64_t lock_wait_ns; /* spinning or asleep */
    int64_t blocked_ns;   /* asleep in the middle of a strand */
    int64_t preempted_ns; /* ready to work, with no CPU to do it on */
    int64_t recorder_ns;
};

/* Adds each time, multiplied by `sign`. */
void thread_times_add(struct thread_times *times, const struct thread_times *more, int sign);

struct thread {
    process_id process;
    uint32_t tid;
    string_id name;
    string_id executor; /* the pool that it belongs to, if that has a name */
    bool is_service;
    int64_t begin_ns, end_ns;
    struct thread_times times;
    /* Parts of its waiting: in calls that talk to other ranks, and that start or end the job. */
    int64_t communication_ns, setup_ns;
    int64_t absent_ns; /* the part of its communication that it spent off the CPU */
};

/* Something that the program made in order to run it as a task, any number of times. */
struct task_object {
    site_id site;
    thread_id thread; /* that made it */
    slice_id slice;   /* the innermost one there at the time, or NO_ID */
    string_id context;
};

enum note_kind {
    NOTE_RUNTIME,           /* the name of a runtime in use */
    NOTE_CAVEAT,            /* a sentence on what the trace lacks */
    NOTE_EDGES_UNSEEN,      /* why the true span may be longer */
    NOTE_SPAN_AS_SCHEDULED, /* why the edges depend on this run's timing */
    NOTE_SPINNING_UNSEEN,   /* why some of the work may be waiting */
    NOTE_EXCERPT,           /* a sentence on which part or frames the figures are of */
    NOTE_INCOMPLETE,        /* a phrase: why the trace is incomplete */
};

struct note {
    enum note_kind kind;
    string_id text;
};

/* What had to be repaired or left out. */
struct damage {
    uint64_t lost_events;
    uint64_t unfinished_tasks;
    uint64_t unmet_waits; /* waits for something that the trace does not hold */
    uint64_t unrecorded_children;
    uint64_t stray_ends, missing_ends;
};

/* What the program was allowed to run on. A field that is 0 is unknown. */
struct machine {
    uint32_t online_cpus;
    uint32_t allowed_cpus;   /* hardware threads in its affinity mask */
    uint32_t physical_cores; /* that those lie on: fewer, with SMT */
    uint32_t sockets;        /* likewise */
    double quota_cpus;       /* the tightest of its cgroups' limits; 0 if there is none */
};

/* A send that went on until the receiver asked for the message. That is up to the library, so it
 * is no edge. */
struct holdup {
    thread_id sender, receiver;
    int64_t sent_ns, asked_ns;
};

/* What a site is, among the calls that talk to other ranks. */
enum call_kind {
    CALL_KIND_OTHER,
    CALL_KIND_SETUP, /* starts or ends the job */
    CALL_KIND_POLL,
};

/* Processes that were started together as numbered ranks. All zero for any other run. Processes,
 * and so threads, are in the order of their ranks, unless they were read while they ran. */
struct job_facts {
    uint32_t ranks, recorded_ranks;
    uint32_t cores;        /* that the ranks could use between them */
    string_ids unmodelled; /* calls between ranks that make no edges */
    /* These are known only along with the graph. */
    VECTOR(uint8_t) call_kinds; /* by site: read it with trace_call_kind() */
    uint64_t messages, collectives;
    VECTOR(struct holdup) holdups;
};

/* A stretch of a run. In options, all zero stands for the whole. */
struct time_window {
    int64_t from_ns, to_ns;
};

static inline struct time_window window_or_whole(struct time_window window)
{
    return window.to_ns ? window : (struct time_window){window.from_ns, INT64_MAX};
}

static inline bool window_is_whole(struct time_window window)
{
    return !window.from_ns && window_or_whole(window).to_ns == INT64_MAX;
}

/* How much of the window lies before that time. */
static inline int64_t window_offset_ns(struct time_window window, int64_t time_ns)
{
    return time_ns < window.from_ns
               ? 0
               : (time_ns < window.to_ns ? time_ns : window.to_ns) - window.from_ns;
}

/* Of a trace that holds only part of its run, and whose times count from the part's start. */
struct run_part {
    uint32_t pieces;           /* 0 for a whole run; more than 1 if there are stops between them */
    struct time_window window; /* in the run's own time */
    int64_t doubtful_ns;       /* for so long after its starts, edges may be missing */
    bool ends_first;           /* before the program's first process did */
};

/* A collector held up all the threads of a process. */
struct gc_pause {
    process_id process;
    int64_t begin_ns, end_ns;
    int64_t earlier_ns; /* the length of the pauses before it in the list */
};

struct trace {
    struct string_table strings;
    string_id command; /* the program's name */
    int64_t elapsed_ns;
    uint64_t task_count; /* explicit tasks */
    bool has_graph;
    bool is_imported; /* from another tool, whose times hold any waiting that a slice did */

    VECTOR(struct site) sites;
    struct map site_by_hash;
    VECTOR(struct process) processes;
    VECTOR(struct thread) threads;
    VECTOR(struct note) notes;
    VECTOR(struct gc_pause) gc_pauses; /* see model/gc_pauses.h */
    string_ids counters;               /* the names of those that were measured */
    string_id metric;                  /* the counter that costs are in; 0 for nanoseconds */
    uint32_t merged_runs; /* if not 0, a strand's cost is its least in that many runs */
    struct machine machine;
    struct damage damage;
    struct run_part part;
    struct job_facts job;
    const struct share *share; /* NULL unless peers read it between them: model/share.h */

    struct slices slices;
    struct dimensions dimensions;
    struct samples samples;
    VECTOR(struct task_object) objects; /* only if the loader was asked for them */
};

void trace_init(struct trace *trace);
void trace_free(struct trace *trace);
void trace_archive(struct archive *archive, struct trace *trace);

static inline const char *trace_text(const struct trace *trace, string_id id)
{
    return string_text(&trace->strings, id);
}

/* Whether the run had several ranks. What more of them would do is then beyond any prediction. */
static inline bool trace_is_job(const struct trace *trace)
{
    return trace->job.ranks > 1;
}

/* Whether it is a job whose work is nearly all in one thread of each process. */
bool trace_has_plain_ranks(const struct trace *trace);
/* How many different hosts its processes ran on. */
size_t trace_host_count(const struct trace *trace);

static inline enum call_kind trace_call_kind(const struct trace *trace, site_id site)
{
    return site < trace->job.call_kinds.count ? trace->job.call_kinds.items[site] : CALL_KIND_OTHER;
}

/* NO_ID for a process that is part of no rank. */
static inline uint32_t process_rank(const struct trace *trace, process_id process)
{
    return trace->job.ranks ? trace->processes.items[process].rank : NO_ID;
}

static inline uint32_t thread_rank(const struct trace *trace, thread_id thread)
{
    return process_rank(trace, trace->threads.items[thread].process);
}

/* In another tool's file, task_count is the number of these. */
static inline bool slice_counts_as_task(const struct trace *trace, slice_id slice)
{
    const struct slices *slices = &trace->slices;
    return slices->kind[slice] == SLICE_TASK && !(slices->flags[slice] & SLICE_CONTINUED) &&
           !trace->threads.items[slices->thread[slice]].is_service;
}

/* Sites that agree in type, name and place are one site, however often the compiler copied it. */
site_id trace_intern_site(struct trace *trace, struct site site);

/* Whether it is a call of sp_frame(), and whether any is. */
bool site_marks_frames(const struct trace *trace, site_id site);
bool trace_marks_frames(const struct trace *trace);

/* A note that the trace already has is not added again. */
__attribute__((format(printf, 3, 4))) void trace_add_note(struct trace *trace, enum note_kind kind,
                                                          const char *format, ...);
bool trace_has_note(const struct trace *trace, enum note_kind kind);

/* The most threads that were alive at one time, not counting service threads. */
uint32_t trace_peak_threads(const struct trace *trace);

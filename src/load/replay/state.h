/* The graph builder's state, shared by the files of this folder. Tasks, gates, links and regions
 * are indices into pools, with 0 for none; a pointer into a pool lasts until its next pool_take. */
#pragma once

#include "base/heap.h"
#include "base/pool.h"
#include "format/event.h"
#include "load/replay/replay.h"

typedef uint32_t gate_id;
typedef uint32_t link_id;

enum activity {
    ACTIVITY_RUNTIME = PAUSE_RUNTIME,
    ACTIVITY_WAIT = PAUSE_WAIT,
    ACTIVITY_LOCK = PAUSE_LOCK,
    ACTIVITY_WORK,
    ACTIVITY_COUNT,
};

/* A point in the graph that is ready once everything that entered it has left. Joins, barriers,
 * dependences and signals are all gates. */
struct gate {
    uint32_t references;
    uint32_t pending, unbegun; /* entered and not left; of those, tasks that have not begun */
    uint32_t abandoned;        /* of those pending, how many a waiter has given up on */
    gate_id forward;           /* nobody waits here any more: what leaves goes on to this gate */
    gate_id next;              /* a group's enclosing scope, or a team's next barrier or loop */
    task_handle task;          /* a loop's own task, or a detached task that waits to complete */
    uint32_t division;         /* of the strands that follow a team's step */
    uint32_t last_entrant;     /* of a dependence: the low bits of that task's recorded id */
    uint32_t cut_short;        /* tasks that left it only because their stream ended */
    bool watched;
};

struct link {
    gate_id gate;
    link_id next;
};

/* What is said of a task before it begins, and becomes dimensions of its first slice. */
struct task_facts {
    string_id created_in, submitted_in, submitted_to;
    site_id caller; /* the application's innermost frame at its submission, or 0 */
};

struct live_task {
    site_id site, from;
    uint32_t suspensions;
    uint8_t create_flags, activity;
    bool is_inherited; /* it was created before the replay's start */
    bool is_early;     /* it was due, or its loop began, before the middle of the window */
    bool alive, begun, divisible, is_plumbing;
    bool has_suspended; /* since its last strand */
    uint32_t division;
    uint64_t recorded_id;
    process_id process;

    gate_id parent_gate; /* its parent's `children` */
    gate_id group_gate;  /* the group that its parent opened, if any */
    gate_id children;
    gate_id scope;       /* takes over the children that it leaves behind */
    uint32_t own_scopes; /* how many of the innermost scopes it opened */
    link_id waits_for, leaves;
    gate_id detach_gate;
    gate_id round;        /* of the barrier object that it has arrived at */
    uint32_t dependences; /* the list of its children's */

    uint64_t weight; /* of a family's members that have begun; for a member, its team's size */
    gate_id step;    /* the last barrier or loop that it met */
    gate_id loop_entry, loop_pieces;
    bool has_arrived;

    slice_id slice, parent_slice;
    uint32_t region; /* the innermost that is open */
    struct task_facts facts;
};

struct live_region {
    site_id site;
    slice_id slice;
    uint32_t outer;
    enum slice_kind kind;
    uint64_t number; /* region_number(); 0 for a piece of a loop */
    int64_t begin_ns;
};

struct dependence {
    uint64_t key;
    enum dependence_mode mode;
    gate_id earlier, current; /* the tasks that use it in `mode`, and those before them */
    uint32_t next;
};

struct sync_object {
    gate_id gate;
    link_id queue_head, queue_tail;
    gate_id promised; /* to a detached task, for the next queued signal */
};

/* Something that has to have happened in another rank before a call can return. */
struct need {
    uint64_t key;
    uint32_t steps;        /* of a message; 0 for a round */
    uint32_t first, count; /* the round's members */
    bool is_last;
};

/* A thread's latest call that talks to other ranks. */
struct rank_call {
    bool is_open, sets_up, polls;
    bool is_inherited; /* it began before the replay's start */
    slice_id slice;
    int64_t begin_ns, counted_until_ns;
    int64_t spun_ns, absent_ns; /* the cursor's totals of waiting then */
    int64_t ready_ns;           /* when the last of the needs that it has met came about */
    uint64_t round;             /* that it has arrived at */
    VECTOR(struct need) needs;
    size_t met_needs;
};

struct replay_process {
    const struct replay_input *input;
    process_id id;
    int64_t first_ns;
    uint64_t first_ticks, ns_per_tick_32; /* the rate has 32 bits after the point */
    int64_t event_cost_ns;
    /* Added to its times, to keep up with other hosts' clocks. It only grows, and only in waits. */
    int64_t lag_ns, drifted_until_ns;
    struct map startable;   /* tasks that may begin or resume */
    uint64_t *last_tickets; /* for each lane; NULL until one is used */
};

enum stage {
    STAGE_BEFORE,
    STAGE_INSIDE, /* the window, or a whole run */
    STAGE_AFTER
};

/* Since the thread's start. */
struct thread_totals {
    int64_t now_ns;
    struct thread_times times;
    int64_t communication_ns, setup_ns, absent_ns;
};

/* What a window's edges leave in doubt. */
struct replay_part {
    struct time_window window;
    int64_t middle_ns, last_doubt_ns;
    bool has_backlog, has_endless_task, has_started_task;
};

/* How far one thread's stream has been replayed. */
struct cursor {
    const uint8_t *at, *end;
    struct replay_process *process;
    uint64_t ticks, next_task, last_task;
    int64_t now_ns, lag_ns;
    int64_t edge_ns; /* when its stage next changes */
    enum stage stage;
    enum activity activity; /* of the innermost task */
    task_handle task;
    VECTOR(task_handle) beneath;

    int64_t on_cpu_ns[ACTIVITY_COUNT], off_cpu_ns[ACTIVITY_COUNT];
    int64_t preempted_ns, paused_at_checkpoint_ns;
    int64_t counted; /* the chosen counter's rise while working */
    struct {
        int64_t begin_ns, work_ns, blocked_ns, counted, lead_ns; /* the totals at its start */
        int64_t lock_wait_ns, held_off_ns;
    } strand;
    int64_t paused_at_ns;
    VECTOR(struct lock_use) lock_uses;

    struct {
        link_id waits_for, leaves;
        string_id label;
        struct task_facts facts;
        int64_t delay_ns;
        bool ignores_creator;
    } next_created;
    VECTOR(string_id) texts; /* by slot */
    uint64_t regions_begun;  /* counted from the stream's region_number() of 0 */
    slice_id dimension_slice;
    bool dimension_at_end;
    uint32_t depth;

    thread_id thread;
    struct rank_call call;
    const struct situation *situation;  /* if the replay starts in the middle of its stream */
    struct thread_totals entered, left; /* the window */

    struct event event; /* the last one decoded */
    bool is_waiting;    /* at that event */
    gate_id awaited;
    uint64_t wait_key;
    uint32_t next_waiter, waiting_index;
    bool waits_in_vain; /* all that it waits for may have been cancelled */
    bool forced;        /* go on without it */
};

enum {
    USE_RATES = 3
};

struct use_reading {
    double begin_ns, end_ns;
    double rates[USE_RATES]; /* cores in user and in kernel mode, and switches per 100 ms */
};

struct replay {
    struct trace *trace;
    struct graph_sink *sink;
    const struct load_options *options;
    VECTOR(struct replay_process) processes;
    VECTOR(struct cursor) cursors;
    bool is_partial;
    struct replay_part part;

    min_heap ready;
    VECTOR(uint32_t) waiting;
    struct map waiters; /* from a wait key to the first of its cursors, plus 1 */

    POOL(struct live_task) tasks;
    POOL(struct gate) gates;
    POOL(struct link) links;
    POOL(struct live_region) regions;
    POOL(struct dependence) dependences;
    POOL(struct sync_object) objects;
    struct map dependence_by_key, object_by_key, labelled_sites;
    struct map gather_by_key; /* gates */
    uint32_t last_division;
    struct message_table *messages; /* these two are NULL until they are needed */
    struct round_table *rounds;
    VECTOR(struct use_reading) use_readings;
    struct fact_tables *fact_tables; /* NULL until one is needed */
};

/* Applies one event. Returns false if the cursor has to wait; it is then called again with the same
 * event, so it must not have done anything that cannot be done twice. */
typedef bool event_handler(struct replay *replay, struct cursor *cursor, const struct event *event);

static inline struct live_task *task_at(const struct replay *replay, task_handle task)
{
    return &replay->tasks.items[task];
}

static inline struct gate *gate_at(const struct replay *replay, gate_id gate)
{
    return &replay->gates.items[gate];
}

static inline point_id task_point(task_handle task)
{
    return task * 2;
}

static inline point_id gate_point(gate_id gate)
{
    return gate * 2 + 1;
}

static inline string_id text_in_slot(const struct cursor *cursor, uint64_t slot)
{
    return slot < cursor->texts.count ? cursor->texts.items[slot] : 0;
}

static inline site_id recorded_site(const struct cursor *cursor, uint64_t id)
{
    const struct replay_input *input = cursor->process->input;
    return id < input->sites.count ? input->sites.items[id] : 0;
}

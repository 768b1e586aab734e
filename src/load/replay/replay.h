/* The graph builder. It replays each thread's events in order, and sets a thread aside whenever its
 * next event needs something that another has not reached yet. Strands therefore come out in
 * dependence order, and no edge rests on comparing two threads' clocks. */
#pragma once

#include "format/situation.h"
#include "load/load.h"
#include "load/replay/stream.h"

#define NO_COUNTER UINT64_MAX

/* Input i belongs to the trace's process i. */
struct replay_input {
    const struct process_index *index;
    VECTOR(site_id) sites; /* by recorded id */
    site_id root_site;     /* of threads that nothing known created */
    site_id rank_site;     /* if not 0, such threads are slices too, with this site */
    bool is_launched;      /* no recorded process started it */
    uint64_t metric_counter;
    int64_t end_ns; /* these two are needed only with a window */
    bool outlives_window;
    bool discards_tasks, always_divisible; /* as in enum recorded_note */
};

/* It adds the threads, their times, the task count and the damage to the trace, and hands the graph
 * to the options' sink. Events may be given all at once, or in rounds while the program runs. */
struct builder *replay_start(struct trace *trace, int64_t origin_monotonic_ns,
                             const struct load_options *options);

/* Before any process is added. Threads' times are then those inside it, no strand crosses its
 * edges, and what is still going on at its end is no damage. All events must be given at once. */
void replay_set_window(struct builder *builder, struct time_window window);
/* For the stream that was added last, if that starts in the thread's middle; or NULL. It stays
 * where it is until the end. */
void replay_set_situation(struct builder *builder, const struct situation *situation);

/* The input stays where it is until the end. Its sites must cover the events given so far. */
void replay_add_process(struct builder *builder, const struct replay_input *input);
/* Each stream's chunks come in order. */
void replay_add_chunk(struct builder *builder, process_id process, const struct chunk_entry *chunk);
/* After the chunks that came before it. The copy stays where it is, and may change between rounds.
 */
void replay_add_buffer(struct builder *builder, process_id process,
                       const struct buffer_copy *buffer);
/* It will have no more events. */
void replay_close_process(struct builder *builder, process_id process);

enum arrival {
    ARRIVED_SOME,
    ARRIVED_SO_FAR, /* all that any process had written when the last round ended */
    ARRIVED_ALL,    /* and every process is closed */
};

/* Ends a round, by going as far as the events allow. */
bool replay_advance(struct builder *builder, enum arrival arrival, struct error *error);
/* Whether another round would get further, even with no new events. */
bool replay_wants_round(const struct builder *builder);
/* No chunk of the process that lies before this offset will be read again. */
uint64_t replay_needed_offset(const struct builder *builder, process_id process);
bool replay_is_done_with(const struct builder *builder, process_id process);

/* Frees the builder. The graph is whole after a round of ARRIVED_ALL. */
void replay_finish(struct builder *builder);

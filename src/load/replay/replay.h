/* The graph builder. It replays each thread's events in order, and sets a thread aside whenever its
 * next event needs something that another has not reached yet. Strands therefore come out in
 * dependence order, and no edge rests on comparing two threads' clocks. */
#pragma once

#include "load/load.h"
#include "load/recording/process_index.h"

#define NO_COUNTER UINT64_MAX

/* Input i belongs to the trace's process i. */
struct replay_input {
    const struct process_index *index;
    VECTOR(site_id) sites; /* by recorded id */
    site_id root_site;     /* of threads that nothing known created */
    uint64_t metric_counter;
    bool discards_tasks, always_divisible; /* as in enum recorded_note */
};

/* Adds the threads, their times, the task count and the damage to the trace, and hands the graph
 * to the options' sink. */
bool replay_run(struct trace *trace, const struct replay_input *inputs, size_t input_count,
                int64_t origin_monotonic_ns, const struct load_options *options,
                struct error *error);

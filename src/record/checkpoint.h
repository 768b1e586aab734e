/* Checkpoints compare elapsed time with the thread's CPU clock, so that time off the CPU is not
 * taken for work. They also bracket whatever slow thing the recorder has to do, so that its own
 * time is not taken for work either. All calls are for a thread that is inside spr_enter(). */
#pragma once

#include "record/thread.h"

struct open_checkpoint {
    uint64_t ticks, preempted_ns, blocked_ns;
    int saved_errno;
    bool took_long; /* set it after work that used the CPU for more than a microsecond */
};

/* Makes the present the thread's starting point. */
void checkpoint_reset(struct spr_thread *thread);
/* The same for a moment in the past, at which its CPU clock read `cpu_ns`. */
void checkpoint_restart(struct spr_thread *thread, struct clock_pair since, uint64_t cpu_ns);

struct open_checkpoint checkpoint_open(struct spr_thread *thread, uint64_t now_ticks);
/* Writes the event, and moves the thread's last_ticks to the present. */
void checkpoint_close(struct spr_thread *thread, const struct open_checkpoint *open);

/* From another thread: notes in the buffer how long this one has run since its last event. */
void checkpoint_note_tail(struct spr_thread *thread, double ns_per_tick);

/* What a frame's end was waiting for, at each moment since its beginning. The walk goes back from
 * its last strand, each time to what ended last: a strand that this one needed, or the one that had
 * its thread. So the legs add up to the frame's elapsed time. */
#pragma once

#include "analyze/frames/frames.h"

enum leg_kind {
    LEG_WORK,
    LEG_BLOCKED,
    LEG_LOCK,
    LEG_COLLECTOR,
    LEG_PAUSE,      /* in the runtime, or waiting for something that made no edge */
    LEG_OTHER_WORK, /* for a strand that is not the frame's */
    LEG_QUEUE,      /* ready, while its thread ran such a strand */
    LEG_HANDOVER,   /* ready, while its thread was free */
    LEG_PREEMPTED,
};

struct leg {
    enum leg_kind kind;
    strand_id strand; /* that ran, was waited for, or else came after the wait; may be NO_ID */
    int64_t ns;
};

struct leg_walk {
    const struct workload *workload;
    const struct frames *frames;
    /* On a machine that is short of CPUs, a slow handover means that whoever was to make it had
     * none. */
    bool is_contended;
    strand_vector before_on_thread; /* or NO_ID */
    VECTOR(struct leg) legs;        /* of the frame that was walked last, the latest first */
};

/* It needs frames_have_legs(), and costs that are times. */
struct leg_walk leg_walk_start(const struct workload *workload, const struct frames *frames);
void leg_walk_frame(struct leg_walk *walk, frame_number number);
void leg_walk_free(struct leg_walk *walk);

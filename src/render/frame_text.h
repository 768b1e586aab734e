/* Sentences about frames. They last until output_end(). */
#pragma once

#include "analyze/frames/review.h"
#include "render/output.h"

struct frame_wording {
    struct output *out;
    const struct trace *trace;
    const struct frames *frames;
    const struct frame_review *review;
};

/* "x.c:12 (load) takes 20 ms, and does not run in the median frame" */
const char *cause_text(const struct frame_wording *wording, const struct cause *cause);
const char *cause_key(const struct cause *cause);

/* "level=3, boss=true", or "". */
const char *frame_values_text(const struct frame_wording *wording, frame_number number);
/* Of one of the worst that has a cause: that cause, and what to do about it. */
const char *slow_frame_advice(const struct frame_wording *wording, size_t rank);
/* The first thing to say of them all. */
const char *frames_sentence(const struct frame_wording *wording);
/* NULL unless the frame that took longest was mostly preempted. */
const char *preempted_frame_note(const struct frame_wording *wording);

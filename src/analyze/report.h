/* All that the report says. */
#pragma once

#include "analyze/core_time.h"
#include "analyze/fixes.h"
#include "analyze/frames/review.h"
#include "analyze/queues/queues.h"
#include "analyze/scale.h"

/* A part that cannot be known is empty. */
struct report {
    struct verdict verdict;
    struct limit limit;
    enum prediction_doubt doubt;
    struct scaling scaling;
    struct core_time core_time;
    fix_vector fixes;
    struct queues queues;     /* of a service, which has no scaling and only locks to fix */
    struct lateness lateness; /* of a job */
    /* The caller's, who sets both or neither. */
    const struct frames *frames;
    const struct frame_review *frame_review;
};

/* The profile is of the workload's graph. */
struct report report_of(const struct workload *workload, const struct parallelism_profile *profile);
void report_free(struct report *report);

/* A frame that stands out comes before all else, but for a pool in trouble. */
static inline bool report_leads_with_frames(const struct report *report)
{
    return report->frames && report->frame_review->spikes &&
           !(report->queues.is_service && report->queues.pools.items->verdict > POOL_KEEPS_UP);
}

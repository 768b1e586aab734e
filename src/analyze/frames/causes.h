/* What some frames do that the median one does not. */
#pragma once

#include "analyze/frames/legs.h"

enum {
    MOST_CAUSES = 3,
    MOST_COMPARED = 7,
};

/* A mean over the frames compared. */
struct usage {
    int64_t ns;
    uint64_t times; /* that the code was entered; only for work */
};

struct cause {
    enum leg_kind kind;
    /* A whole region or task, or a stretch of a frame's own code; for a wait, only its site. */
    struct stretch code;
    bool is_less_parallel; /* the work is the same, but more of it ran in a row */
    int64_t excess_ns;
    struct usage here, usual;
};

struct comparison {
    const frame_number *frames; /* what to compare */
    size_t frame_count;
    struct cause causes[MOST_CAUSES]; /* the result: the largest first */
    size_t cause_count;
};

/* There may be MOST_COMPARED. Without legs, `walk` has only its workload and frames. */
void compare_frames(struct leg_walk *walk, frame_number median, struct comparison *comparisons,
                    size_t count);

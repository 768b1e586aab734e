/* Lays slices out on tracks where they nest strictly, as other tools demand. A thread's first track
 * has its index; slices that overlap without nesting go on extra tracks, which follow those. */
#pragma once

#include "render/export/texts.h"

struct track {
    thread_id thread;
    uint32_t lane; /* 0 for its thread's first track */
    uint32_t tid;  /* the thread's own, unless that is 0 or taken */
    bool is_used, is_async;
};

struct layout {
    VECTOR(struct track) tracks;
    uint32_t *track_by_slice;
    uint32_t *depth_by_slice; /* on that track; 0 for a mark */
    uint32_t *pids;           /* by process: its own, unless that is 0 or taken */
};

struct layout layout_of(const struct trace *trace);
void layout_free(struct layout *layout);

/* Not escaped: "executor 0: worker 3 (overlap 1)". A thread without a name goes by its id. */
const char *track_title(struct export_texts *texts, const struct track *track);

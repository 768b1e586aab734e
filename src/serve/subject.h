/* One trace that the viewer shows, with its indexes. It opens in stages, so that a large trace's
 * timeline can be drawn while its graph is still being read. */
#pragma once

#include "analyze/dimensions/catalog.h"
#include "analyze/whole_model.h"
#include "serve/index/links.h"

#include <pthread.h>

/* What the viewer needs of the loaders. */
struct reader {
    /* As trace_stamp(). */
    uint64_t (*stamp)(const char *path);
    /* With a stamp of 0 where caching would not pay. */
    struct cache_key (*cache_key)(const char *path);
    /* Whether to read its slices first, and then all of it again. */
    bool (*is_worth_a_first_look)(const char *path);
    /* Free the model whether or not this succeeds. `shows_progress` is for the main thread. */
    bool (*read)(struct whole_model *model, const char *path, bool with_graph, bool shows_progress,
                 struct error *error);
    /* Options that tell another process to read traces the same way. */
    text_vector options;
};

enum stage {
    STAGE_FAILED,
    STAGE_SLICES,
    STAGE_LINKS,
    STAGE_CACHED, /* as far as it will be, so that a verb in another process starts at once */
};

struct subject {
    const struct reader *reader;
    char *path, *name;

    /* The lock guards all that follows. */
    pthread_mutex_t lock;
    pthread_cond_t has_advanced;
    enum stage stage;
    bool is_stopping;
    struct error failure;
    uint64_t stamp;
    struct cache_key cache_key;

    struct whole_model model;
    struct timeline timeline;
    struct links links;
    struct catalog catalog;
    /* The slices that met the latest conditions. */
    char *conditions;
    struct interval_index narrowed;

    bool has_graph, is_model_cached, is_timeline_cached, has_finisher;
    pthread_t finisher;
};

/* Returns once the slices can be shown, or with STAGE_FAILED. */
struct subject *subject_open(const struct reader *reader, const char *path, const char *name,
                             bool shows_progress);
void subject_close(struct subject *subject);

/* The rest are called with the lock held. */

/* Opens it again if it has changed, or had failed. */
void subject_refresh(struct subject *subject);
bool subject_await(struct subject *subject, enum stage stage, struct error *error);
/* Makes those who wait give up. */
void subject_stop(struct subject *subject);
bool subject_is_loading(const struct subject *subject);

/* The index of the slices that meet all the conditions. It lasts until the lock is released. */
const struct interval_index *subject_narrow(struct subject *subject, const text_vector *conditions,
                                            struct error *error);

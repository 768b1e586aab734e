/* The traces that are open, and the files that were uploaded. Any thread may call these. */
#pragma once

#include "serve/subject.h"

#include <semaphore.h>
#include <stdio.h>

enum {
    MOST_SUBJECTS = 32,
    ANALYSES_AT_ONCE = 2,
};

#define TOO_MANY_SUBJECTS "%d traces are open, which is the limit"

struct viewer {
    const struct reader *reader;
    sem_t free_analysts; /* an analysis of a large trace takes a core and much memory */

    pthread_mutex_t lock;
    struct subject *subjects[MOST_SUBJECTS];
    size_t subject_count;
    char *directory; /* for its owner alone; NULL until a file is wanted */
    VECTOR(char *) made_paths;
};

void viewer_init(struct viewer *viewer, const struct reader *reader);
/* Makes requests that wait for a trace give up. Returns false if one is still being read. */
bool viewer_stop(struct viewer *viewer);
void viewer_remove_files(struct viewer *viewer);
void viewer_free(struct viewer *viewer);

/* Returns the trace's id, or NO_ID. */
uint32_t viewer_open(struct viewer *viewer, const char *path, bool shows_progress,
                     struct error *error);
/* NULL if there is none. A subject lasts as long as the viewer. */
struct subject *viewer_subject(struct viewer *viewer, size_t id);

/* A new file with about that name, which lasts until viewer_remove_files(), as does its path. */
FILE *viewer_new_file(struct viewer *viewer, const char *name, const char **path,
                      struct error *error);

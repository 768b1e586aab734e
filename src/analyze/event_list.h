/* The starts and finishes of slices, in the order of time. */
#pragma once

#include "analyze/dimensions/selection.h"

enum listed_kind {
    LISTED_START,
    LISTED_FINISH,
    LISTED_SUSPEND,
    LISTED_RESUME,
    LISTED_UNFINISHED, /* where a missing finish was repaired */
    LISTED_MARK,
    LISTED_SAMPLE,
    LISTED_KINDS,
};

struct listed_event {
    int64_t time_ns;
    size_t rank;      /* among events at one time */
    uint32_t subject; /* a slice, or a row of the samples */
    enum listed_kind kind;
};

struct event_list {
    VECTOR(struct listed_event) events;
    /* The rows of the dimensions of each first stay, as lists: a row plus 1, or 0 at the end. */
    uint32_t *first_dimension, *next_dimension;
};

/* `kinds` has a bit for each that is wanted. */
struct event_list event_list_of(const struct selection *selection, unsigned kinds);
void event_list_free(struct event_list *list);

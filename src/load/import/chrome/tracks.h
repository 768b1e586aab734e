/* Turns the pids and tids of Chrome events, which may be words, into processes and threads. Each is
 * made when its first event comes, and a name alone makes none. */
#pragma once

#include "load/import/chrome/event.h"
#include "load/import/import.h"

struct thread_label {
    string_id name, executor;
    bool is_service;
};

/* Set `import`, and leave the rest zero. Ids in the maps are plus one. */
struct tracks {
    struct import *import;
    struct map process_by_pid, name_by_pid;
    struct map thread_by_key, label_by_key; /* a key is a pid and a tid together */
    struct map async_by_key;
    VECTOR(struct thread_label) labels;
};

process_id process_of(struct tracks *tracks, const struct event *event);
/* A missing tid is the pid. */
thread_id thread_of(struct tracks *tracks, const struct event *event);
/* A service thread for each event_key(). */
thread_id async_track_of(struct tracks *tracks, const struct event *event, uint64_t key);

void name_process(struct tracks *tracks, const struct event *event);
void name_thread(struct tracks *tracks, const struct event *event);

/* Hands out the names, and frees the tracks. A thread that ran no slice becomes a service thread,
 * and so does one whose slices only sum up others. */
void tracks_finish(struct tracks *tracks);

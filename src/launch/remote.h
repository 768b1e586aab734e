/* Starts and stops the recording of running processes, by writing to their control page. */
#pragma once

#include "base/error.h"
#include "format/control.h"

#include <sys/types.h>

/* Zero-filled, it is closed. */
struct remote {
    char *directory; /* the recording */
    struct control *control;
};

/* For a recorded process, or the `strandprof run` that started one. Only for its owner. Close the
 * remote whether or not this succeeds. */
bool remote_open_process(struct remote *remote, pid_t pid, struct error *error);
/* Fails until a process on this host has begun to record there. */
bool remote_open_directory(struct remote *remote, const char *directory, struct error *error);
void remote_close(struct remote *remote);

/* Succeeds if it is so already, and then clears `changed`. */
bool remote_start(const struct remote *remote, bool *changed, struct error *error);
/* Returns false if it was so already. */
bool remote_stop(const struct remote *remote);

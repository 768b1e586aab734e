/* Reads each host's control page, and its ring if it has one. */
#pragma once

#include "load/recording/directory.h"

struct host_ring {
    const char *host;
    char *control_path, *path;
    struct control control;
    byte_vector bytes;
};

struct rings {
    VECTOR(struct host_ring) hosts;
};

/* Makes room for the copies. Close the rings whether or not this succeeds. */
bool rings_open(struct rings *rings, const struct recording *recording, struct error *error);
bool rings_copy(struct rings *rings, struct error *error);
/* Gives the processes their chunks, puts those in order, and sets the recording's control page.
 * Each process's whole_after_ns is then the time from which none of its threads lacks an event. */
void rings_hand_over(struct rings *rings, struct recording *recording);
void rings_close(struct rings *rings);

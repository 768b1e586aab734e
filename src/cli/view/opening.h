/* Gives the viewer the loaders, and opens the traces that a command line names. */
#pragma once

#include "cli/verb.h"
#include "serve/viewer.h"

/* It must not move. */
struct opened_viewer {
    struct viewer viewer;
    struct reader reader;
    struct arena texts;
};

/* Close it whether or not this succeeds. */
bool open_viewer(struct opened_viewer *opened, const struct invocation *invocation,
                 struct error *error);
/* Does not wait for a trace that is still being read, but ends the process with that status. */
int close_viewer(struct opened_viewer *opened, int status);

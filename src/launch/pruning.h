/* A server that forks for each request leaves a file for each. This removes those of processes that
 * have ended and are of no use: they lived while recording was stopped, or a ring has outgrown
 * them.
 */
#pragma once

#include "launch/remote.h"

/* Does nothing while somebody is reading the recording. */
void prune_ended_processes(const struct remote *remote);

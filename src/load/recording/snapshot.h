/* A copy of a recording as it is at one moment, which reads like any other. The copy of a ring has
 * its oldest events cut off, so that all its files together are within the ring's size. */
#pragma once

#include "base/error.h"

/* `target` is an empty directory. */
bool snapshot_write(const char *source, const char *target, struct error *error);

/* Replaces a ring by its snapshot, once no process can write to it any more. */
bool snapshot_settle(const char *path, struct error *error);

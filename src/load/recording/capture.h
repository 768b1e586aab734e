/* Takes in what may change while a recording is being read: the buffers of processes that still
 * run, the control page and the ring. They are copied at one moment, the recording's read_at_ns. */
#pragma once

#include "load/recording/directory.h"

/* Indexes the chunks of each process, of which only the header has been read. */
bool recording_capture(struct recording *recording, struct error *error);

/* This process's view of the control page, and the room that the recording may take. */
#pragma once

#include "format/control.h"

/* Never NULL. Until the page is mapped, or if it cannot be, recording is on and has no limits. */
extern struct control *control_page;

/* Maps this host's page in the recording. The first process makes it, as the environment says. */
void control_file_open(const char *directory);

/* Counts bytes against the cap. False once they would pass it, and recording has then stopped. */
bool control_file_spend(uint64_t bytes);

/* Writes a chunk of events over the oldest in the ring. Sets errno on failure. */
bool ring_append(const struct process_header *process, const struct chunk_header *chunk);

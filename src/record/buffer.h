/* A thread's mapped buffer: starting a stream in it, and writing it out. */
#pragma once

#include "record/thread.h"

void buffer_start_stream(struct spr_thread *thread, uint32_t stream);
/* Forgets the events in the buffer. */
void buffer_rewind(struct spr_thread *thread);
/* On failure the events stay where they are, and the reader finds them there. */
bool buffer_flush(struct spr_thread *thread);
/* The same, for a stream that goes on. */
bool buffer_renew(struct spr_thread *thread);
/* Into an empty buffer. A reader can then start at this chunk. */
void buffer_write_situation(struct spr_thread *thread);
/* Whether events can still be kept. If not, counts this one as lost. */
bool buffer_accepts_event(struct spr_thread *thread);

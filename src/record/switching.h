/* How a thread follows the control page. While recording is stopped, its hooks read no clock and
 * write nothing, and only keep its situation up to date. */
#pragma once

#include "record/thread.h"

/* For a new stream, which is stopped if recording is. */
void switching_join(struct spr_thread *thread);
/* At a checkpoint. A thread that finds the period over still writes the event that it is at. */
void switching_look(struct spr_thread *thread);
void switching_stop(struct spr_thread *thread);
/* For a timed event of a thread that is not PHASE_RECORDING. Returns whether to write it. */
bool switching_follow(struct spr_thread *thread);
/* From another thread, at exit: tells the reader if this one worked and never noticed a start. */
void switching_note_silence(const struct spr_thread *thread);

/* For the program's own use. Each returns whether it changed anything. */
bool switching_start_recording(void);
bool switching_stop_recording(void);

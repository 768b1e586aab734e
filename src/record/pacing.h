/* Keeps a process from writing much more than an online reader has taken. */
#pragma once

/* Call it inside a checkpoint, so that the wait is the recorder's time. It returns at once if there
 * is no such reader, and soon if the reader has stopped. */
void pacing_wait_for_reader(void);

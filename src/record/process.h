/* The recorder's life in a process: it starts when the environment names a recording, starts afresh
 * in a fork's child, and marks a clean end. */
#pragma once

#include "format/record.h"
#include "record/thread.h"

/* Starts the recorder if nobody has, and says whether this process is recording. */
bool process_recording(void);
struct clock_choice process_clock(void);

/* Tells the reader something, once for each process: `text` must be a constant. */
SPR_EXPORT void spr_note(enum recorded_note kind, const char *text);

/* Call just before _exit or exec, and with ENDING_NONE if the exec fails. Safe after vfork. */
SPR_EXPORT void spr_mark_ending(enum process_ending ending);

/* The counters that ENV_COUNTERS names, measured for each thread. All calls are for a thread that
 * is inside spr_enter(), and keep errno. */
#pragma once

#include "record/thread.h"

/* For a thread whose stream is starting. Leaves thread->counters NULL if none is wanted. */
void counters_start(struct spr_thread *thread);

/* These two bracket the recorder's own doings. The first writes how
 * far each has risen since the second. */
void counters_pause(struct spr_thread *thread);
void counters_resume(struct spr_thread *thread);

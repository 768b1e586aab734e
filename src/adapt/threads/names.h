/* The recorder reads a thread's name at its start and end. This is for threads that never end. */
#pragma once

#include "record/thread.h"

/* Records the calling thread's name again if it may have changed. */
void thread_name_refresh(struct spr_thread *thread);

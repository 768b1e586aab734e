/* A process that no launcher watches measures its own CPU use and context switches. It gets no
 * thread for that, so a reading waits for some thread's next event. */
#pragma once

#include "record/thread.h"

enum {
    OWN_USE_PERIOD_NS = 100000000
};

SPR_EXPORT bool spr_reads_own_use(void);

/* The next reading counts from here. */
void own_use_restart(void);

/* If a reading is due, makes `event` what has been used since the last one. Of threads that ask at
 * once, one gets it. */
bool own_use_read(uint64_t now_ns, struct event *event);

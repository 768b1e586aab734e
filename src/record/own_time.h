/* For the slow things that an adapter has to do once, in the middle of a strand. */
#pragma once

#include "record/thread.h"

/* Calls the function as the recorder's own time, with errno kept, cancellation put off and other
 * adapters silent. The function must write no event, and may define a site only with
 * spr_find_or_define_site(). */
SPR_EXPORT void spr_on_own_time(struct spr_thread *thread, void (*function)(void *),
                                void *argument);

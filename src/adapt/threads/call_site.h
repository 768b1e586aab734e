/* The program's own line for a call that the C++ library made on its behalf. */
#pragma once

#include "record/site.h"

/* As spr_site(), but 0 if `thread` is NULL. A call from the C++ library costs a walk up the stack,
 * which takes microseconds. */
uint32_t call_site(struct spr_thread *thread, const void *caller, const struct spr_site_kind *kind);

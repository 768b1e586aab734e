/* parallel_pipeline. Each call of a filter is a task of its stage's site. It follows the call
 * before it if the stage is serial, and a new item follows the one whose token it takes. */
#pragma once

#include "record/thread.h"

/* The library starts a pipeline's first task itself, far from the user's frame. */
extern SPR_THREAD_LOCAL uint32_t tbb_pipeline_site;

/* Returns 0 unless the thread is starting a pipeline. */
SPR_INLINE uint32_t tbb_take_pipeline_site(void)
{
    uint32_t site = tbb_pipeline_site;
    tbb_pipeline_site = 0;
    return site;
}

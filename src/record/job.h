/* What a process's file says about its place in a job. */
#pragma once

#include "format/job.h"
#include "record/thread.h"

/* Returns the place in the mapped header, for the caller to add to; NULL if nothing is recorded. */
SPR_EXPORT struct job_place *spr_take_job_place(uint32_t rank, uint32_t ranks);

/* Names a function of the program's that makes no edges although it should. Call it once a name. */
SPR_EXPORT void spr_note_unmodelled(const char *name);

/* What a process's file says about its place in a job. */
#pragma once

#include "format/job.h"
#include "record/thread.h"

/* In the mapped header, for the caller to fill in. NULL if nothing is recorded. */
SPR_EXPORT struct job_place *spr_job_place(void);

/* Names a function of the program's that makes no edges although it should. Call it once a name. */
SPR_EXPORT void spr_note_unmodelled(const char *name);

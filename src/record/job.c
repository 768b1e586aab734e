#include "record/job.h"

#include "record/process.h"
#include "record/process_file.h"

#include <errno.h>

struct job_place *spr_job_place(void)
{
    return process_recording() ? &process_file_header->job : NULL;
}

void spr_note_unmodelled(const char *name)
{
    int saved_errno = errno;
    if (process_recording())
        process_file_append_record(&(struct record){RECORD_NOTE, {RECORDED_UNMODELLED}, {name}});
    errno = saved_errno;
}

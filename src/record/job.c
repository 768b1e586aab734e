#include "record/job.h"

#include "record/process.h"
#include "record/process_file.h"
#include "record/system_file.h"

#include <errno.h>
#include <sched.h>

/* The monotonic clock counts from the boot, unless a time namespace moves it. */
static uint64_t clock_identity(void)
{
    char text[256];
    system_file_read("/proc/sys/kernel/random/boot_id", text, sizeof text);
    uint64_t boot = hash_text(0, *text ? text : process_file_header->host);
    system_file_read("/proc/self/timens_offsets", text, sizeof text);
    return hash_text(boot, text) | 1;
}

static uint32_t first_allowed_cpu(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        for (uint32_t cpu = 0; cpu < CPU_SETSIZE; cpu++)
            if (CPU_ISSET(cpu, &allowed))
                return cpu;
    return 0;
}

struct job_place *spr_take_job_place(uint32_t rank, uint32_t ranks)
{
    if (!process_recording())
        return NULL;
    int saved_errno = errno;
    struct job_place *place = &process_file_header->job;
    if (!place->clock)
        *place = (struct job_place){.first_cpu = first_allowed_cpu(), .clock = clock_identity()};
    place->rank = rank;
    place->ranks = ranks;
    errno = saved_errno;
    return place;
}

void spr_note_unmodelled(const char *name)
{
    int saved_errno = errno;
    if (process_recording())
        process_file_append_record(&(struct record){RECORD_NOTE, {RECORDED_UNMODELLED}, {name}});
    errno = saved_errno;
}

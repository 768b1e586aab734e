#include "model/machine.h"

double trace_usable_cores(const struct trace *trace)
{
    /* The processes' own masks count, since the command may be `taskset` or `numactl`. */
    uint32_t cores = 0;
    VECTOR_EACH(process, &trace->processes) {
        const struct process *next = process + 1;
        bool was_replaced = process != &vector_last(&trace->processes) &&
                            next->pid == process->pid && next->host == process->host;
        if (!was_replaced && process->usable_cores > cores)
            cores = process->usable_cores;
    }
    if (!cores)
        cores = trace->machine.allowed_cpus;
    double quota = trace->machine.quota_cpus;
    return quota && (!cores || quota < cores) ? quota : cores;
}

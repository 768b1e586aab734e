#include "load/recording/completeness.h"

#include <inttypes.h>

enum {
    NAMED_PROCESSES = 3
};

static void note_file_damage(struct trace *trace, const struct process_index *process)
{
    if (process->file_bytes < process->header.written_bytes)
        trace_add_note(trace, NOTE_INCOMPLETE, "%s is cut short at byte %" PRIu64 " of %" PRIu64,
                       process->path, process->file_bytes, (uint64_t)process->header.written_bytes);
    else if (process->has_gaps)
        trace_add_note(trace, NOTE_INCOMPLETE, "%s lacks some of its chunks", process->path);
    if (process->header.stop_errno)
        trace_add_note(trace, NOTE_INCOMPLETE, "recording stopped early (%s)",
                       strerror((int)process->header.stop_errno));
}

static void note_endings(struct trace *trace, const struct recording *recording, bool first_known)
{
    size_t count = 0;
    VECTOR_EACH(process, &recording->processes) {
        const struct process_header *header = &process->header;
        bool is_first = header->pid == recording->processes.items[0].header.pid;
        if (header->ending != ENDING_NONE || (first_known && is_first) ||
            job_has_rank(&header->job) || count++ >= NAMED_PROCESSES)
            continue;
        trace_add_note(trace, NOTE_INCOMPLETE, "%s (pid %u) %s", header->program, header->pid,
                       process_still_runs(header) ? "is still running" : "was killed");
    }
    if (count > NAMED_PROCESSES)
        trace_add_note(trace, NOTE_INCOMPLETE, "%zu more did not end", count - NAMED_PROCESSES);
}

static void note_count(struct trace *trace, uint64_t count, const char *one, const char *many)
{
    if (count)
        trace_add_note(trace, NOTE_INCOMPLETE, "%" PRIu64 " %s", count, count == 1 ? one : many);
}

void completeness_note(struct trace *trace, const struct recording *recording)
{
    note_endings(trace, recording, trace_has_note(trace, NOTE_INCOMPLETE));
    VECTOR_EACH(process, &recording->processes) {
        note_file_damage(trace, process);
        trace->damage.lost_events += process->lost_events;
    }
    note_count(trace, recording->empty_files, "process could not write its file",
               "processes could not write their files");
    note_count(trace, trace->damage.lost_events, "event was lost", "events were lost");
    note_count(trace, trace->damage.unfinished_tasks, "task did not finish",
               "tasks did not finish");

    const struct damage *damage = &trace->damage;
    if (damage->unmet_waits)
        trace_add_note(trace, NOTE_EDGES_UNSEEN,
                       "What ended %" PRIu64 " of the waits is not in the recording.",
                       damage->unmet_waits);
    if (damage->unrecorded_children)
        trace_add_note(trace, NOTE_EDGES_UNSEEN,
                       "The work of %" PRIu64 " of the child processes is missing: one that is "
                       "statically linked, or whose environment was cleared, cannot be recorded.",
                       damage->unrecorded_children);
    if (damage->stray_ends || damage->missing_ends)
        trace_add_note(trace, NOTE_CAVEAT,
                       "Repaired: %" PRIu64 " ends without a beginning, and %" PRIu64
                       " beginnings without an end.",
                       damage->stray_ends, damage->missing_ends);
}

#include "load/recording/job.h"

#include "base/numbers.h"

#include <stdio.h>

enum {
    LISTED_RANGES = 8
};

enum rank_trait {
    RANK_HAS_FILE = 1,
    RANK_HAS_JOINED = 2,
    RANK_IS_UNFINISHED = 4,
};

static uint64_t process_key(const struct process_header *header, uint32_t pid)
{
    return hash_combine(hash_text(0, header->host), pid);
}

void job_mark_launched(const struct recording *recording, struct replay_input *inputs)
{
    struct map recorded = {0};
    VECTOR_EACH(process, &recording->processes)
        map_put(&recorded, process_key(&process->header, process->header.pid), 1);
    struct map begun_ranks = {0};
    for (size_t i = 0; i < recording->processes.count; i++) {
        const struct process_header *header = &recording->processes.items[i].header;
        inputs[i].is_launched = job_has_rank(&header->job) && !header->exec_count &&
                                !map_get(&begun_ranks, header->job.rank) &&
                                !map_get(&recorded, process_key(header, header->parent_pid));
        if (inputs[i].is_launched)
            map_put(&begun_ranks, header->job.rank, 1);
    }
    map_free(&recorded);
    map_free(&begun_ranks);
}

/* "ranks 1, 4 to 7 HAVE ...", of those whose traits under the mask are the wanted ones. */
static void note_ranks(struct trace *trace, const uint8_t *traits, unsigned mask, unsigned wanted,
                       const char *of_one, const char *of_many)
{
    char list[LISTED_RANGES * 24 + 32] = "";
    size_t length = 0;
    uint32_t count = 0;
    uint32_t listed = 0;
    for (uint32_t first = 0, ranges = 0, end; first < trace->job.ranks; first = end + 1) {
        for (end = first; end < trace->job.ranks && (traits[end] & mask) == wanted;)
            end++;
        count += end - first;
        if (end == first || ranges++ >= LISTED_RANGES)
            continue;
        length += (size_t)sprintf(list + length, "%s%u", listed ? ", " : "", first);
        if (end - first > 1)
            length += (size_t)sprintf(list + length, end - first == 2 ? ", %u" : " to %u", end - 1);
        listed = count;
    }
    if (listed < count)
        sprintf(list + length, " and %u more", count - listed);
    if (count)
        trace_add_note(trace, NOTE_INCOMPLETE, "rank%s %s of %u %s", count == 1 ? "" : "s", list,
                       trace->job.ranks, count == 1 ? of_one : of_many);
}

static void note_missing_ranks(struct trace *trace, const struct recording *recording)
{
    uint8_t *traits = memory_zeroed(trace->job.ranks, 1);
    bool any_joined = false;
    VECTOR_EACH(process, &recording->processes) {
        const struct process_header *header = &process->header;
        if (!job_has_rank(&header->job))
            continue;
        any_joined |= header->job.has_joined != 0;
        trace->job.recorded_ranks += !traits[header->job.rank];
        traits[header->job.rank] |= RANK_HAS_FILE | (header->job.has_joined ? RANK_HAS_JOINED : 0) |
                                    (header->ending == ENDING_NONE ? RANK_IS_UNFINISHED : 0);
    }
    note_ranks(trace, traits, RANK_HAS_FILE, 0, "has no file", "have no files");
    if (any_joined)
        note_ranks(trace, traits, UINT8_MAX, RANK_HAS_FILE,
                   "lacks the process that passed its messages",
                   "lack the processes that passed their messages");
    note_ranks(trace, traits, RANK_IS_UNFINISHED, RANK_IS_UNFINISHED, "did not finish",
               "did not finish");
    free(traits);
}

/* Ranks are bound to sets of cores that are either equal or apart. */
static uint32_t count_cores(const struct recording *recording)
{
    struct map cores_by_start = {0};
    uint32_t cores = 0;
    VECTOR_EACH(process, &recording->processes) {
        const struct process_header *header = &process->header;
        uint64_t start = process_key(header, header->job.first_cpu);
        uint32_t known = map_get(&cores_by_start, start);
        if (job_has_rank(&header->job) && header->usable_cores > known) {
            cores += header->usable_cores - known;
            map_put(&cores_by_start, start, header->usable_cores);
        }
    }
    map_free(&cores_by_start);
    return cores;
}

static void note_unmodelled(struct trace *trace)
{
    char *list = NULL;
    VECTOR_EACH(name, &trace->job.unmodelled) {
        char *earlier = list;
        list = memory_printf("%s%s%s", earlier ? earlier : "", earlier ? ", " : "",
                             trace_text(trace, *name));
        free(earlier);
    }
    if (list)
        trace_add_note(trace, NOTE_EDGES_UNSEEN,
                       "These calls are not modelled, and make no edges, so the span may be "
                       "longer: %s.",
                       list);
    free(list);
}

void job_describe(struct trace *trace, const struct recording *recording)
{
    for (size_t i = 0; i < recording->processes.count; i++) {
        const struct job_place *place = &recording->processes.items[i].header.job;
        trace->processes.items[i].rank = job_has_rank(place) ? place->rank : NO_ID;
        if (job_has_rank(place) && place->ranks > trace->job.ranks)
            trace->job.ranks = place->ranks;
    }
    note_unmodelled(trace);
    if (!trace->job.ranks)
        return;
    trace->job.cores = count_cores(recording);
    note_missing_ranks(trace, recording);
}

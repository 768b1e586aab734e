/* The parallelism fold does the work: it is shown each stretch as one task at a site of its own. */
#include "analyze/stretch_profile.h"

#include "analyze/parallelism.h"
#include "base/map.h"

struct stretch_fold {
    struct graph_tee tee;
    struct graph_sink *inner, ignore;
    VECTOR(site_id) site_by_task;
    struct map number_by_hash; /* an index into the profile's stretches, plus 1 */
    struct stretch_profile profile;
};

static void on_task_created(struct graph_sink *sink, const struct new_task *task)
{
    struct stretch_fold *fold = (struct stretch_fold *)sink;
    vector_cover(&fold->site_by_task, task->handle);
    fold->site_by_task.items[task->handle] = task->site;
}

static void on_strand(struct graph_sink *sink, const struct strand *strand, point_id point)
{
    struct stretch_fold *fold = (struct stretch_fold *)sink;
    struct stretch stretch = {fold->site_by_task.items[strand->task], strand->from, strand->to,
                              strand->region};
    uint64_t hash = hash_bytes(0, &stretch, sizeof stretch);
    uint32_t number = map_get(&fold->number_by_hash, hash);
    if (!number) {
        vector_push(&fold->profile.stretches, (struct stretch_cost){.stretch = stretch});
        number = (uint32_t)fold->profile.stretches.count;
        map_put(&fold->number_by_hash, hash, number);
        fold->inner->task_created(fold->inner,
                                  &(struct new_task){.handle = number, .site = number});
    }
    fold->profile.stretches.items[number - 1].strands++;
    struct strand relabelled = *strand;
    relabelled.task = number;
    fold->inner->strand(fold->inner, &relabelled, point);
}

struct graph_sink *stretch_profile_start(void)
{
    struct stretch_fold *fold = memory_zeroed(1, sizeof *fold);
    fold->inner = parallelism_start();
    fold->ignore = graph_sink_ignoring_all();
    fold->tee = graph_tee_of(fold->inner, &fold->ignore);
    struct graph_sink *sink = &fold->tee.sink;
    sink->task_created = on_task_created;
    sink->task_ended = fold->ignore.task_ended;
    sink->task_uncounted = fold->ignore.task_uncounted;
    sink->strand = on_strand;
    return sink;
}

struct stretch_profile stretch_profile_finish(struct graph_sink *sink)
{
    struct stretch_fold *fold = (struct stretch_fold *)sink;
    struct stretch_profile profile = fold->profile;
    for (task_handle number = 1; number <= profile.stretches.count; number++)
        fold->inner->task_ended(fold->inner, number);
    struct parallelism_profile folded = parallelism_finish(fold->inner);
    profile.work = folded.work;
    profile.span = folded.span;
    VECTOR_EACH(row, &folded.sites)
        if (row->site) {
            profile.stretches.items[row->site - 1].work = row->work;
            profile.stretches.items[row->site - 1].critical = row->critical;
        }
    parallelism_free(&folded);
    vector_free(&fold->site_by_task);
    map_free(&fold->number_by_hash);
    free(fold);
    return profile;
}

void stretch_profile_free(struct stretch_profile *profile)
{
    vector_free(&profile->stretches);
}

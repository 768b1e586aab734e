#include "analyze/parallelism.h"

#include "analyze/path_shares.h"
#include "base/numbers.h"
#include "base/pool.h"

/* The heaviest path to a point. */
struct reach {
    struct path_share path;
    int64_t depth, firm_depth;
};

/* An outermost instance. Its chain of outer ones has each site at most once. */
struct instance {
    int64_t work, divisible_work;
    int64_t first_depth, last_depth;
    site_id site;
    uint32_t outer;
    uint32_t users; /* live tasks and inner instances */
};

struct running_task {
    site_id site;
    uint32_t instance;
};

struct site_state {
    struct site_profile row;
    uint32_t open_instances; /* with none, there is no need to look along a chain */
};

struct fold {
    struct graph_sink sink;
    VECTOR(struct reach) points; /* point 0 is the heaviest path so far */
    VECTOR(struct running_task) tasks;
    POOL(struct instance) instances;
    VECTOR(struct site_state) sites;
    struct path_store paths;
    int64_t work;
};

static bool inside_site(const struct fold *fold, uint32_t instance, site_id site)
{
    if (!fold->sites.items[site].open_instances)
        return false;
    for (; instance; instance = fold->instances.items[instance].outer)
        if (fold->instances.items[instance].site == site)
            return true;
    return false;
}

static void on_task_created(struct graph_sink *sink, const struct new_task *task)
{
    struct fold *fold = (struct fold *)sink;
    vector_cover(&fold->tasks, task->handle);
    vector_cover(&fold->sites, task->site);
    fold->sites.items[task->site].row.tasks += !!(task->flags & TASK_COUNTED);

    uint32_t instance = fold->tasks.items[task->parent].instance;
    if (instance)
        fold->instances.items[instance].users++;
    if (task->site && !inside_site(fold, instance, task->site)) {
        struct instance opened = {
            .first_depth = INT64_MAX, .site = task->site, .outer = instance, .users = 1};
        instance = pool_take(&fold->instances);
        fold->instances.items[instance] = opened;
        fold->sites.items[task->site].open_instances++;
    }
    fold->tasks.items[task->handle] = (struct running_task){task->site, instance};
}

static void add_to_instance(struct instance *instance, const struct instance *part)
{
    instance->work += part->work;
    instance->divisible_work += part->divisible_work;
    instance->first_depth = min_i64(instance->first_depth, part->first_depth);
    instance->last_depth = max_i64(instance->last_depth, part->last_depth);
}

static void on_task_ended(struct graph_sink *sink, task_handle task)
{
    struct fold *fold = (struct fold *)sink;
    uint32_t index = fold->tasks.items[task].instance;
    while (index && --fold->instances.items[index].users == 0) {
        const struct instance *closed = &fold->instances.items[index];
        fold->sites.items[closed->site].open_instances--;
        struct site_profile *row = &fold->sites.items[closed->site].row;
        row->instances++;
        row->work += closed->work;
        /* Waiting for a task outside the instance deepens it without adding to its work. */
        if (closed->work)
            row->span += min_i64(closed->last_depth - closed->first_depth, closed->work);
        row->divisible |= closed->divisible_work > closed->work / 20;
        if (closed->outer)
            add_to_instance(&fold->instances.items[closed->outer], closed);
        pool_return(&fold->instances, index);
        index = closed->outer;
    }
}

static void on_task_uncounted(struct graph_sink *sink, task_handle task)
{
    struct fold *fold = (struct fold *)sink;
    fold->sites.items[fold->tasks.items[task].site].row.tasks--;
}

static void reach_further(struct reach *later, const struct reach *earlier)
{
    int64_t firm_depth = max_i64(later->firm_depth, earlier->firm_depth);
    if (earlier->depth > later->depth)
        *later = *earlier;
    later->firm_depth = firm_depth;
}

static void on_strand(struct graph_sink *sink, const struct strand *strand, point_id point)
{
    struct fold *fold = (struct fold *)sink;
    vector_cover(&fold->points, point);
    struct reach *reach = &fold->points.items[point];
    struct running_task task = fold->tasks.items[strand->task];
    int64_t cost = strand->cost;
    int64_t divisible_cost = strand->division ? cost : 0;

    if (task.instance)
        add_to_instance(&fold->instances.items[task.instance],
                        &(struct instance){.work = cost,
                                           .divisible_work = divisible_cost,
                                           .first_depth = reach->depth,
                                           .last_depth = reach->depth + cost});
    fold->work += cost;
    reach->depth += cost;
    reach->firm_depth += cost - divisible_cost;
    path_extend(&fold->paths, &reach->path, task.site, cost);
    reach_further(&fold->points.items[0], reach);
    if (fold->paths.runs.count > fold->paths.collect_at)
        path_collect(&fold->paths, &fold->points.items[0].path, fold->points.count,
                     sizeof(struct reach), fold->sites.count);
}

static void on_follow(struct graph_sink *sink, point_id later, point_id earlier)
{
    struct fold *fold = (struct fold *)sink;
    vector_cover(&fold->points, later > earlier ? later : earlier);
    reach_further(&fold->points.items[later], &fold->points.items[earlier]);
}

static void on_clear(struct graph_sink *sink, point_id point)
{
    struct fold *fold = (struct fold *)sink;
    if (point < fold->points.count)
        fold->points.items[point] = (struct reach){0};
}

static void on_absorb(struct graph_sink *sink, point_id later, point_id earlier)
{
    on_follow(sink, later, earlier);
    on_clear(sink, earlier);
}

struct graph_sink *parallelism_start(void)
{
    struct fold *fold = memory_zeroed(1, sizeof *fold);
    fold->sink = (struct graph_sink){.task_created = on_task_created,
                                     .task_ended = on_task_ended,
                                     .task_uncounted = on_task_uncounted,
                                     .strand = on_strand,
                                     .follow = on_follow,
                                     .absorb = on_absorb,
                                     .clear = on_clear};
    vector_cover(&fold->points, 0);
    vector_cover(&fold->sites, 0);
    return &fold->sink;
}

static int compare_rows(const void *left, const void *right)
{
    const struct site_profile *a = left;
    const struct site_profile *b = right;
    if (!a->site || !b->site)
        return COMPARE(a->site, b->site);
    if (a->critical != b->critical)
        return COMPARE(b->critical, a->critical);
    return a->work != b->work ? COMPARE(b->work, a->work) : COMPARE(a->site, b->site);
}

struct parallelism_profile parallelism_finish(struct graph_sink *sink)
{
    struct fold *fold = (struct fold *)sink;
    struct reach heaviest = fold->points.items[0];
    struct parallelism_profile profile = {
        .work = fold->work, .span = heaviest.depth, .firm_span = heaviest.firm_depth};
    struct site_profile *whole = &fold->sites.items[0].row;
    *whole = (struct site_profile){.tasks = whole->tasks,
                                   .instances = 1,
                                   .work = profile.work,
                                   .span = profile.span,
                                   .divisible = span_is_divisible(profile.span, profile.firm_span)};

    int64_t *critical = memory_zeroed(fold->sites.count, sizeof *critical);
    path_total(&fold->paths, heaviest.path, critical);
    for (site_id site = 0; site < fold->sites.count; site++) {
        struct site_profile row = fold->sites.items[site].row;
        row.site = site;
        row.critical = critical[site];
        if (row.instances)
            vector_push(&profile.sites, row);
    }
    vector_sort(&profile.sites, compare_rows);

    free(critical);
    vector_free(&fold->points);
    vector_free(&fold->tasks);
    pool_free(&fold->instances);
    vector_free(&fold->sites);
    vector_free(&fold->paths.runs);
    free(fold);
    return profile;
}

void parallelism_free(struct parallelism_profile *profile)
{
    vector_free(&profile->sites);
}

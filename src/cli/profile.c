#include "cli/profile.h"

#include "analyze/dimensions/derive.h"
#include "analyze/slice_costs.h"
#include "cli/models.h"
#include "cli/sharing.h"
#include "model/share.h"

const struct option_spec selection_options[] = {
    {"where", 'w', "CONDITION",
     "only records with rule=env, rule!=env, rule~^e or size>10; repeatable"},
    {"derive", 0, "NAME=F(DIM)", "a new dimension: bucket, match, ancestor, inherit or children"},
    {"part", 0, "N", "only what lay between the Nth sp_start() and its sp_stop()"},
    {0},
};

static struct profile *held;
static const struct invocation *holder;

void profile_hold(struct profile *profile, const struct invocation *invocation)
{
    held = profile;
    holder = invocation;
    hold_input(profile ? profile->path : NULL);
}

bool mentions_critical_path(const struct invocation *invocation)
{
    VECTOR_EACH(option, &invocation->options)
        if (strstr(option->value, "critical") && strcmp(option->spec->name, "output") != 0)
            return true;
    if (invocation->verb->min_operands && strstr(invocation->operands[0], "critical"))
        return true;
    return holder && holder != invocation && mentions_critical_path(holder);
}

bool has_conditions(const struct invocation *invocation)
{
    return option_value(invocation, "where") || (holder && option_value(holder, "where"));
}

static bool is_held(const char *path)
{
    return held && (!path || strcmp(path, held->path) == 0);
}

static void take_costs(struct profile *profile, const struct graph *graph,
                       struct profile_needs needs)
{
    if (needs.critical_path)
        profile->critical = slice_critical_costs(graph, profile->trace.slices.count);
    if (needs.metric)
        profile->costs = slice_costs(graph, profile->trace.slices.count);
}

void profile_share(const struct invocation *invocation, struct profile_needs needs)
{
    if (!held)
        sharing_begin(invocation, needs.critical_path || needs.metric);
}

struct profile *profile_open(const char *path, struct profile_needs needs, struct error *error)
{
    if (is_held(path) && !needs.metric && reads_held_input())
        return held;
    struct profile *profile = memory_zeroed(1, sizeof *profile);
    struct whole_model model = {0};
    struct model_needs parts = {
        .slices = true, .graph = needs.critical_path || needs.metric, .metric = needs.metric};
    bool ok = sharing_is_on() ? sharing_read(&model.trace, path, error)
                              : read_model(&model, path, parts, error);
    profile->trace = model.trace;
    if (ok && model.trace.has_graph)
        take_costs(profile, &model.graph, needs);
    graph_free(&model.graph);
    parallelism_free(&model.profile);
    profile->path = path;
    profile->catalog = (struct catalog){.trace = &profile->trace, .critical = profile->critical};
    if (ok && profile->trace.share)
        VECTOR_EACH(name, &profile->trace.share->absent_dimensions)
            catalog_add(&profile->catalog, trace_text(&profile->trace, *name),
                        values_new(profile->trace.slices.thread, profile->trace.threads.count));
    if (ok)
        return profile;
    profile_close(profile);
    return NULL;
}

void profile_close(struct profile *profile)
{
    if (!profile || profile == held)
        return;
    catalog_free(&profile->catalog);
    trace_free(&profile->trace);
    free(profile->costs);
    free(profile->critical);
    free(profile);
}

static bool is_option(const struct given_option *option, const char *name)
{
    return strcmp(option->spec->name, name) == 0;
}

bool profile_select(struct profile *profile, const struct invocation *invocation,
                    struct selection *selection, struct error *error)
{
    *selection = (struct selection){0};
    VECTOR(struct given_option) options = {0};
    if (holder && holder != invocation)
        VECTOR_EACH(option, &holder->options)
            if (profile != held || !is_option(option, "derive")) /* which it has kept */
                vector_push(&options, *option);
    VECTOR_EACH(option, &invocation->options)
        vector_push(&options, *option);

    struct window window = WHOLE_RUN;
    bool ok = true;
    VECTOR_EACH(option, &options) {
        if (ok && is_option(option, "derive"))
            ok = derive_dimension(&profile->catalog, option->value, error);
        else if (ok && is_option(option, "part"))
            ok = window_of_part(&profile->trace, option->value, &window, error);
    }
    if (ok)
        *selection = selection_of(&profile->trace, window);
    VECTOR_EACH(option, &options)
        if (ok && is_option(option, "where"))
            ok = selection_narrow(selection, &profile->catalog, option->value, error);
    vector_free(&options);
    return ok;
}

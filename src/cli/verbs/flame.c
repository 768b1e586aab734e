#include "render/flame.h"
#include "cli/messages.h"
#include "cli/profile.h"
#include "cli/result_files.h"
#include "cli/sharing.h"
#include "model/share.h"
#include "model/task_dimensions.h"

enum flame_format {
    FLAME_TEXT = OUTPUT_TEXT,
    FLAME_CSV = OUTPUT_CSV,
    FLAME_JSON = OUTPUT_JSON,
    FLAME_SVG,
    FLAME_FOLDED,
    FLAME_CHROME,
    FLAME_FORMATS
};

static const struct {
    const char *name, *suffix;
} formats[FLAME_FORMATS] = {
    [FLAME_TEXT] = {"text", ".txt"},        [FLAME_CSV] = {"csv", ".csv"},
    [FLAME_JSON] = {"json", ".json"},       [FLAME_SVG] = {"svg", ".svg"},
    [FLAME_FOLDED] = {"folded", ".folded"}, [FLAME_CHROME] = {"chrome", ".flamegraph.json"},
};

enum weight {
    WEIGHT_WALL,
    WEIGHT_CPU,
    WEIGHT_CRITICAL,
    WEIGHT_COUNTER
};

static const struct {
    const char *name, *title;
} weights[WEIGHT_COUNTER] = {
    {"wall", "wall time"}, {"cpu", "CPU time"}, {"critical", "critical path"}};

static enum flame_format format_of(const struct invocation *invocation)
{
    const char *wanted = option_value(invocation, "format");
    const char *path = option_value(invocation, "output");
    for (int format = FLAME_FORMATS; format--;) {
        const char *found = path ? strstr(path, formats[format].suffix) : NULL;
        if (wanted ? strcasecmp(wanted, formats[format].name) == 0
                   : found && strcmp(found, formats[format].suffix) == 0)
            return format;
    }
    return wanted ? FLAME_FORMATS : path ? FLAME_SVG : FLAME_TEXT;
}

static enum weight weight_of(const struct invocation *invocation)
{
    const char *wanted = option_value(invocation, "weight");
    enum weight weight =
        wanted || !option_value(invocation, "metric") ? WEIGHT_WALL : WEIGHT_COUNTER;
    while (wanted && weight < WEIGHT_COUNTER && strcmp(wanted, weights[weight].name) != 0)
        weight++;
    return weight;
}

/* NULL if the weight is a time. */
static const char *counter_of(const struct invocation *invocation)
{
    const char *weight = option_value(invocation, "weight");
    return weight && weight_of(invocation) == WEIGHT_COUNTER ? weight
                                                             : option_value(invocation, "metric");
}

/* One of the runs that the tree is made from. */
struct side {
    struct profile *profile;
    struct selection selection;
    struct call_source source;
};

static int64_t work_outside_slices(const struct trace *trace)
{
    int64_t work_ns = 0;
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        work_ns +=
            share_holds_thread(trace, thread) ? trace->threads.items[thread].times.work_ns : 0;
    for (slice_id slice = 0; slice < trace->slices.count; slice++)
        work_ns -= trace->slices.work_ns[slice];
    return work_ns;
}

static bool weigh(struct side *side, const struct invocation *invocation, struct error *error)
{
    const struct profile *profile = side->profile;
    const struct trace *trace = &profile->trace;
    enum weight weight = weight_of(invocation);
    const int64_t *arrays[] = {side->selection.self_ns, trace->slices.work_ns, profile->critical,
                               profile->costs};
    side->source.weights = arrays[weight];
    if (weight == WEIGHT_WALL)
        return true;
    if (weight != WEIGHT_CPU && !arrays[weight])
        return error_set(error,
                         "the trace has no task graph, so it can be weighed by wall or cpu alone");
    if (!has_conditions(invocation) && side->selection.window.start == NO_ID)
        side->source.outside_weight =
            weight == WEIGHT_CPU ? work_outside_slices(trace) : arrays[weight][trace->slices.count];
    return true;
}

static bool open_side(struct side *side, const struct invocation *invocation, const char *path,
                      struct error *error)
{
    struct profile_needs needs = {mentions_critical_path(invocation), counter_of(invocation)};
    if (path == invocation->operands[0])
        profile_share(invocation, needs);
    side->profile = profile_open(path, needs, error);
    if (!side->profile || !profile_select(side->profile, invocation, &side->selection, error))
        return false;
    struct catalog *catalog = &side->profile->catalog;
    const char *frames = option_value(invocation, "by");
    const char *split = option_value(invocation, "split");
    side->source.selection = &side->selection;
    side->source.frames = catalog_find(catalog, frames ? frames : "@name", error);
    side->source.are_contexts = frames && is_context_dimension(frames);
    side->source.split = split && side->source.frames ? catalog_find(catalog, split, error) : NULL;
    return side->source.frames && (!split || side->source.split) && weigh(side, invocation, error);
}

static bool write_flame(const struct invocation *invocation, const struct flame *flame,
                        struct error *error)
{
    const char *path = option_value(invocation, "output");
    FILE *file = result_open(path, error);
    if (!file)
        return false;
    enum flame_format format = format_of(invocation);
    if (format == FLAME_SVG) {
        render_flame_svg(file, flame);
    } else if (format == FLAME_FOLDED) {
        render_flame_folded(file, flame->tree);
    } else if (format == FLAME_CHROME) {
        render_flame_chrome(file, flame);
    } else {
        struct output out;
        output_for(&(struct invocation){.verb = invocation->verb}, file, &out);
        out.format = (enum output_format)format;
        render_flame_table(&out, flame, 0.005);
    }
    if (format >= FLAME_SVG && trace_has_note(flame->trace, NOTE_INCOMPLETE))
        say("the trace is incomplete; the tree covers what was recorded");
    return result_close(file, path, error);
}

static int run(const struct invocation *invocation)
{
    if (format_of(invocation) == FLAME_FORMATS)
        return usage_error(invocation->verb,
                           "the format is text, csv, json, svg, folded or chrome, not '%s'",
                           option_value(invocation, "format"));
    if (option_value(invocation, "metric") && option_value(invocation, "weight") &&
        weight_of(invocation) != WEIGHT_CRITICAL)
        return usage_error(invocation->verb,
                           "--metric is a weight itself, and goes only with --weight critical");
    if (!take_input_options(invocation))
        return EXIT_USAGE;
    const char *base_path = option_value(invocation, "base");
    const char *output = option_value(invocation, "output");
    struct side sides[2] = {0};
    struct error error;
    bool ok = result_spares_trace(output, invocation->operands[0], &error) &&
              result_spares_trace(output, base_path, &error) &&
              open_side(&sides[0], invocation, invocation->operands[0], &error) &&
              (!base_path || open_side(&sides[1], invocation, base_path, &error));
    if (ok) {
        enum weight weight = weight_of(invocation);
        struct call_tree tree = call_tree_of(&sides[0].source, base_path ? &sides[1].source : NULL);
        struct flame flame = {.trace = &sides[0].profile->trace,
                              .tree = &tree,
                              .weight = counter_of(invocation) ? counter_of(invocation)
                                                               : weights[weight].title,
                              .is_time = !counter_of(invocation),
                              .is_from_graph = weight == WEIGHT_CRITICAL};
        ok = !sharing_answers() || write_flame(invocation, &flame, &error);
        call_tree_free(&tree);
    }
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        selection_free(&sides[i].selection);
        profile_close(sides[i].profile);
    }
    return ok ? EXIT_SUCCESS : fail(&error);
}

static const struct option_spec flame_options[] = {
    {"output", 'o', "PATH", "write there; the name's ending chooses the format"},
    {"format", 0, "FORMAT", "text (the default), csv, json, svg, folded or chrome"},
    {"weight", 0, "WEIGHT", "wall (the default), cpu, critical, or a recorded counter"},
    {"metric", 0, "COUNTER", "weigh by a recorded counter, also with --weight critical"},
    {"by", 0, "DIM", "the dimension that names the frames; name by default"},
    {"split", 0, "DIM", "keep its values apart, such as thread or process"},
    {"base", 0, "TRACE", "show what changed since that run"},
    {0},
};

static const struct verb flame_verb = {
    .name = "flame",
    .rank = 110,
    .summary = "The merged call tree, as text or a flame graph",
    .operands = "[TRACE]",
    .description =
        "A task lies under what created it, whichever thread ran it. A call's total is its own\n"
        "weight and its children's, summed over threads, so it may exceed the elapsed time.",
    .examples = "  strandprof flame -o flame.svg\n"
                "  strandprof flame --by rule --weight critical\n"
                "  strandprof flame --base before.strand after.strand -o change.svg\n",
    .options = {flame_options, selection_options, input_options},
    .max_operands = 1,
    .run = run,
};
VERB(flame_verb);

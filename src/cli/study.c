#include "cli/study.h"

#include "analyze/frames/excerpt.h"

#include "cli/models.h"

bool require_edges(const struct trace *trace, const char *path, struct error *error)
{
    return trace->has_graph ||
           error_set(error,
                     "%s: span needs the edges between tasks, which this trace does not hold; "
                     "`strandprof summary` shows what it does",
                     path ? path : trace_text(trace, trace->command));
}

const struct option_spec per_options[] = {
    {"per", 0, "NAME", "only the regions, tasks or frames of that name, each on its own"},
    {"frame", 0, "WHICH", "only one of those: its number, worst or median"},
    {0},
};

bool asks_for_frames(const struct invocation *invocation)
{
    return option_value(invocation, "per") || option_value(invocation, "frame");
}

static bool load(struct study *study, const struct invocation *invocation, const char *path,
                 unsigned needs, struct error *error)
{
    struct whole_model model;
    struct model_needs parts = {.slices = needs & STUDY_SLICES,
                                .graph = true,
                                .slices_for_frames = needs & STUDY_FRAMES,
                                .profile = needs & STUDY_PROFILE,
                                .metric = option_value(invocation, "metric")};
    bool ok = read_model(&model, path, parts, error) &&
              (!(needs & STUDY_EDGES) || require_edges(&model.trace, path, error));
    *study = (struct study){.trace = model.trace, .graph = model.graph, .profile = model.profile};
    return ok;
}

bool study_read(struct study *study, const struct invocation *invocation, const char *path,
                unsigned needs, struct error *error)
{
    bool is_asked = asks_for_frames(invocation);
    if (!load(study, invocation, path, needs | (is_asked ? STUDY_SLICES : 0), error))
        return false;
    bool is_marked = needs & STUDY_FRAMES && trace_marks_frames(&study->trace);
    if (is_marked && !study->trace.slices.count) {
        study_free(study);
        if (!load(study, invocation, path, needs | STUDY_SLICES, error))
            return false;
    }
    study->workload = workload_of(&study->trace, &study->graph);
    if (!is_asked && !is_marked)
        return true;
    if (!frames_find(&study->workload, option_value(invocation, "per"), &study->frames, error))
        return false;
    if (!study->trace.metric)
        study->frame_review = frame_review_of(&study->workload, &study->frames);
    return needs & STUDY_FRAMES || study_narrow(study, invocation, error);
}

static bool choose_frame(const struct study *study, const char *which, frame_number *number,
                         struct error *error)
{
    const struct frame_review *review = &study->frame_review;
    size_t count = study->frames.list.count;
    unsigned long long chosen = which[strspn(which, "0123456789")] ? 0 : strtoull(which, NULL, 10);
    if (strcmp(which, "worst") == 0)
        chosen = review->worst[0].number;
    else if (strcmp(which, "median") == 0)
        chosen = review->median.number;
    *number = (frame_number)chosen;
    return (chosen && chosen <= count) ||
           error_set(error, "--frame takes %sa number from 1 to %zu, not '%s'",
                     study->trace.metric ? "" : "worst, median or ", count, which);
}

bool study_narrow(struct study *study, const struct invocation *invocation, struct error *error)
{
    if (!asks_for_frames(invocation))
        return true;
    struct trace *trace = &study->trace;
    if (!study->frames.name)
        return error_set(error, "the program marks no frames, so --frame needs --per NAME");
    const char *name = trace_text(trace, study->frames.name);
    const char *which = option_value(invocation, "frame");
    frame_number first = 1;
    if (which && !choose_frame(study, which, &first, error))
        return false;
    frame_number last = which ? first : (frame_number)study->frames.list.count;
    if (first == last)
        trace_add_note(trace, NOTE_EXCERPT, "The figures are of %s %u alone.", name, first);
    else
        trace_add_note(trace, NOTE_EXCERPT,
                       "Totals are of every %s, %s in all, as if each ran alone and in turn.", name,
                       count_text(last).text);

    struct intake intake;
    frames_excerpt(trace, &study->workload, &study->frames, first, last,
                   intake_start(&intake, study->profile.sites.count));
    workload_free(&study->workload);
    parallelism_free(&study->profile);
    graph_free(&study->graph);
    intake_finish(&intake, &study->graph, &study->profile);
    study->workload = workload_of(trace, &study->graph);
    return true;
}

void study_free(struct study *study)
{
    frames_free(&study->frames);
    workload_free(&study->workload);
    parallelism_free(&study->profile);
    graph_free(&study->graph);
    trace_free(&study->trace);
}

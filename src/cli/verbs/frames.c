#include "render/frames.h"
#include "cli/study.h"

static bool answer(const struct invocation *invocation, const char *path, struct output *out,
                   struct error *error)
{
    struct study study;
    bool ok = study_read(&study, invocation, path, STUDY_SLICES | STUDY_FRAMES, error);
    if (ok)
        render_frames(out, &study.workload, &study.frames, &study.frame_review);
    study_free(&study);
    return ok;
}

static int run(const struct invocation *invocation)
{
    return answer_on_stdout(invocation, 0, answer);
}

static const struct option_spec frames_options[] = {
    {"per", 0, "NAME", "the region, task or mark that makes a frame; sp_frame()'s by default"},
    {0},
};

static const struct verb frames_verb = {
    .name = "frames",
    .rank = 50,
    .summary = "Time, work and span of each frame or request, and why the worst are slow",
    .operands = "[TRACE]",
    .description =
        "Gives percentiles, and says what the slowest frames do that the median one does not. CSV\n"
        "and JSON have a row for every frame. With no frame marks and no --per, it lists the "
        "names\n"
        "that --per can take.",
    .examples = "  strandprof frames\n"
                "  strandprof frames --per request --format csv > requests.csv\n",
    .options = {frames_options, format_options},
    .max_operands = 1,
    .run = run,
};
VERB(frames_verb);

#include "cli/measuring.h"

#include "cli/study.h"

static bool load_profile(struct trace *trace, struct stretch_profile *profile, const char *path,
                         const char *metric, struct error *error)
{
    struct graph_sink *fold = stretch_profile_start();
    bool ok = read_trace(
        trace, path, (struct load_options){.graph = fold, .metric = metric, .first_run_only = true},
        error);
    *profile = stretch_profile_finish(fold);
    return ok &&
           (trace->has_graph ||
            error_set(error, "%s: has no task graph; compare recordings that `run` made", path));
}

bool measure_recording(struct measured_run *run, const char *path, const char *metric,
                       struct error *error)
{
    *run = (struct measured_run){0};
    return load_profile(&run->trace, &run->profile, path, metric, error);
}

/* A recording's sites take the same ids each time that it is loaded, unless it has grown. */
static bool measure_counter(struct measured_run *run, const char *path, const char *name,
                            struct error *error)
{
    struct trace again;
    run->counter_names[run->counter_count] = name;
    bool ok = load_profile(&again, &run->counted[run->counter_count++], path, name, error) &&
              (again.sites.count == run->trace.sites.count ||
               error_set(error, "%s: changed while it was being read", path));
    trace_free(&again);
    return ok;
}

static bool has_counter(const struct trace *trace, const char *name)
{
    VECTOR_EACH(counter, &trace->counters)
        if (strcmp(trace_text(trace, *counter), name) == 0)
            return true;
    return false;
}

bool measure_pair(struct measured_run runs[2], char *const paths[2], const char *metric,
                  struct error *error)
{
    runs[1] = (struct measured_run){0};
    bool ok = measure_recording(&runs[0], paths[0], metric, error) &&
              measure_recording(&runs[1], paths[1], metric, error);
    VECTOR_EACH(counter, &runs[1].trace.counters) {
        const char *name = trace_text(&runs[1].trace, *counter);
        if (ok && *counter != runs[1].trace.metric && has_counter(&runs[0].trace, name) &&
            runs[0].counter_count < DIFF_COUNTERS)
            ok = measure_counter(&runs[0], paths[0], name, error) &&
                 measure_counter(&runs[1], paths[1], name, error);
    }
    return ok;
}

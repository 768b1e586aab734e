#include "render/heading.h"

#include "analyze/crowding.h"

static const char *joined_notes(struct output *out, const struct trace *trace, enum note_kind kind,
                                const char *separator)
{
    const char *joined = "";
    VECTOR_EACH(note, &trace->notes)
        if (note->kind == kind)
            joined = arena_printf(&out->texts, "%s%s%s", joined, *joined ? separator : "",
                                  trace_text(trace, note->text));
    return joined;
}

const char *runtimes_text(struct output *out, const struct trace *trace)
{
    return joined_notes(out, trace, NOTE_RUNTIME, ", ");
}

void render_heading(struct output *out, const struct trace *trace)
{
    const char *runtimes = runtimes_text(out, trace);
    uint32_t threads = trace_peak_threads(trace);
    output_text(out, STYLE_STRONG, "%s", trace_text(trace, trace->command));
    bool counts_processes = threads > 1 && trace->threads.count == trace->processes.count;
    if (*runtimes && !(counts_processes && strcmp(runtimes, "processes") == 0))
        output_text(out, STYLE_PLAIN, " · %s", runtimes);
    if (trace_is_job(trace))
        output_text(out, STYLE_PLAIN, " · %s ranks", count_text(trace->job.ranks).text);
    if (trace_is_job(trace) && trace_host_count(trace) > 1)
        output_text(out, STYLE_PLAIN, " on %s hosts",
                    count_text((int64_t)trace_host_count(trace)).text);
    if (!trace_is_job(trace) || threads != trace->job.recorded_ranks)
        output_text(out, STYLE_PLAIN, " · %s %s", count_text(threads).text,
                    counts_processes ? "processes"
                    : threads == 1   ? "thread"
                                     : "threads");
    output_text(out, STYLE_PLAIN, " · %s · %s task%s · ", duration_text(trace->elapsed_ns).text,
                count_text((int64_t)trace->task_count).text, plural(trace->task_count));
    if (trace_has_note(trace, NOTE_INCOMPLETE))
        output_line(out, STYLE_WARNING, "recording incomplete");
    else
        output_line(out, STYLE_PLAIN, "recording complete");
    if (trace_has_note(trace, NOTE_EXCERPT))
        output_line(out, STYLE_PLAIN, "%s", joined_notes(out, trace, NOTE_EXCERPT, " "));
}

void render_crowding(struct output *out, const struct trace *trace)
{
    struct crowding crowding = crowding_of(trace);
    if (!crowding.is_crowded) {
        output_field(out, "warning", cell_none());
        return;
    }
    const char *cause =
        crowding.preempted_share
            ? arena_printf(
                  &out->texts,
                  "Its threads waited for a CPU for %s of the time that they could have run",
                  percent_text(crowding.preempted_share).text)
            : arena_printf(&out->texts, "%s thread%s had only %g usable core%s",
                           count_text(crowding.threads).text, plural(crowding.threads),
                           crowding.usable_cores, crowding.usable_cores == 1 ? "" : "s");
    const char *text = arena_printf(
        &out->texts, "%s, so this run's elapsed time says little about how it scales.", cause);
    output_field(out, "warning", cell_text(text));
    output_line(out, STYLE_WARNING, "%s", text);
}

static void render_note(struct output *out, const char *text, enum style style, bool *is_first)
{
    if (*is_first)
        output_blank_line(out);
    *is_first = false;
    output_field(out, NULL, cell_text(text));
    output_line(out, style, "%s", text);
}

void render_all_notes(struct output *out, const struct trace *trace, bool with_graph,
                      const char *const *own, size_t own_count)
{
    bool is_first = true;
    if (trace->part.pieces) {
        output_field(out, "from_ns", cell_duration(trace->part.window.from_ns));
        output_field(out, "to_ns", cell_duration(trace->part.window.to_ns));
    }
    output_open(out, "notes", '[');
    for (size_t i = 0; i < own_count; i++)
        if (own[i])
            render_note(out, own[i], STYLE_PLAIN, &is_first);
    if (trace_has_note(trace, NOTE_INCOMPLETE))
        render_note(out,
                    arena_printf(&out->texts,
                                 "Incomplete: %s. The figures cover what was recorded.",
                                 joined_notes(out, trace, NOTE_INCOMPLETE, "; ")),
                    STYLE_WARNING, &is_first);
    VECTOR_EACH(note, &trace->notes)
        if (note->kind == NOTE_EXCERPT)
            output_field(out, NULL, cell_text(trace_text(trace, note->text)));
        else if (note->kind == NOTE_CAVEAT ||
                 (with_graph && note->kind != NOTE_RUNTIME && note->kind != NOTE_INCOMPLETE))
            render_note(out, trace_text(trace, note->text), STYLE_PLAIN, &is_first);
    output_close(out, ']');
}

void render_notes(struct output *out, const struct trace *trace, bool with_graph)
{
    render_all_notes(out, trace, with_graph, NULL, 0);
}

void render_notes_after(struct output *out, const struct trace *trace, const char *const *own,
                        size_t own_count)
{
    render_all_notes(out, trace, true, own, own_count);
}

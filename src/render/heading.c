#include "render/heading.h"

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
    if (*runtimes)
        output_text(out, STYLE_PLAIN, " · %s", runtimes);
    output_text(out, STYLE_PLAIN, " · %s thread%s · %s · %s task%s · ", count_text(threads).text,
                plural(threads), duration_text(trace->elapsed_ns).text,
                count_text((int64_t)trace->task_count).text, plural(trace->task_count));
    if (trace_has_note(trace, NOTE_INCOMPLETE))
        output_line(out, STYLE_WARNING, "recording incomplete");
    else
        output_line(out, STYLE_PLAIN, "recording complete");
}

static void render_note(struct output *out, const char *text, enum style style, bool *is_first)
{
    if (*is_first)
        output_blank_line(out);
    *is_first = false;
    output_field(out, NULL, cell_text(text));
    output_line(out, style, "%s", text);
}

void render_notes(struct output *out, const struct trace *trace, bool with_graph)
{
    bool is_first = true;
    output_open(out, "notes", '[');
    if (trace_has_note(trace, NOTE_INCOMPLETE))
        render_note(out,
                    arena_printf(&out->texts,
                                 "Incomplete: %s. The figures cover what was recorded.",
                                 joined_notes(out, trace, NOTE_INCOMPLETE, "; ")),
                    STYLE_WARNING, &is_first);
    VECTOR_EACH(note, &trace->notes)
        if (note->kind == NOTE_CAVEAT ||
            (with_graph && note->kind != NOTE_RUNTIME && note->kind != NOTE_INCOMPLETE))
            render_note(out, trace_text(trace, note->text), STYLE_PLAIN, &is_first);
    output_close(out, ']');
}

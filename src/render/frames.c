#include "render/frames.h"

#include "analyze/frames/names.h"
#include "render/heading.h"
#include "render/stretch_text.h"

enum {
    MOST_NAMES = 20
};

static void render_percentiles(const struct frame_wording *wording)
{
    struct output *out = wording->out;
    const struct frame_review *review = wording->review;
    const char *title =
        arena_printf(&out->texts, "per %s", trace_text(wording->trace, wording->frames->name));
    const struct column columns[] = {{"of", title},
                                     {"p50_ns", "median"},
                                     {"p95_ns", "95%"},
                                     {"p99_ns", "99%"},
                                     {"max_ns", "max"}};
    static const char *const names[] = {"elapsed", "work", "span"};
    const struct distribution *rows[] = {&review->elapsed, &review->work, &review->span};
    struct table table = table_begin(out, "percentiles", columns, COUNT_OF(columns));
    /* Another tool's asynchronous intervals have no slices inside them. */
    size_t known = !review->work.max ? 1 : COUNT_OF(rows) - !wording->trace->has_graph;
    for (size_t i = 0; i < known; i++)
        table_row(&table, (struct cell[]){cell_text(names[i]), cell_duration(rows[i]->p50),
                                          cell_duration(rows[i]->p95), cell_duration(rows[i]->p99),
                                          cell_duration(rows[i]->max)});
    table_end(&table);
}

static void render_causes(const struct frame_wording *wording, const struct comparison *comparison)
{
    static const struct column columns[] = {{"kind", NULL},           STRETCH_COLUMNS(NULL),
                                            {"excess_ns", NULL},      {"time_ns", NULL},
                                            {"median_time_ns", NULL}, {"text", NULL}};
    struct output *out = wording->out;
    struct table table = table_begin(out, "causes", columns, COUNT_OF(columns));
    for (size_t i = 0; i < comparison->cause_count; i++) {
        const struct cause *cause = &comparison->causes[i];
        const char *text = cause_text(wording, cause);
        output_line(out, STYLE_PLAIN, "      %s", text);
        if (out->format == OUTPUT_JSON)
            table_row(&table, (struct cell[]){cell_text(cause_key(cause)),
                                              STRETCH_CELLS(out, wording->trace, &cause->code),
                                              cell_duration(cause->excess_ns),
                                              cell_duration(cause->here.ns),
                                              cell_duration(cause->usual.ns), cell_text(text)});
    }
    table_end(&table);
}

static struct cell span_cell(const struct trace *trace, const struct frame *frame)
{
    return trace->has_graph ? cell_duration(frame->span) : cell_none();
}

static void render_slow_frame(const struct frame_wording *wording, size_t rank)
{
    struct output *out = wording->out;
    struct ranked_frame slow = wording->review->worst[rank];
    const struct frame *frame = frame_at(wording->frames, slow.number);
    const char *values = frame_values_text(wording, slow.number);
    output_line(out, STYLE_PLAIN, "  %s %u, at %s: %s%s%s%s",
                trace_text(wording->trace, wording->frames->name), slow.number,
                duration_text(frame->begin_ns).text, duration_text(frame_elapsed_ns(frame)).text,
                *values ? " (" : "", values, *values ? ")" : "");
    struct field fields[] = {{"frame", cell_integer(slow.number)},
                             {"begin_ns", cell_duration(frame->begin_ns)},
                             {"elapsed_ns", cell_duration(frame_elapsed_ns(frame))},
                             {"preempted_ns", cell_duration(frame_elapsed_ns(frame) - slow.own_ns)},
                             {"work_ns", cell_duration(frame->work)},
                             {"span_ns", span_cell(wording->trace, frame)},
                             {"label", cell_text(values)}};
    output_open(out, NULL, '{');
    output_record(out, fields, COUNT_OF(fields));
    render_causes(wording, &wording->review->comparisons[rank]);
    output_close(out, '}');
}

static void render_worst(const struct frame_wording *wording)
{
    struct output *out = wording->out;
    const struct frame_review *review = wording->review;
    if (review->worst_count) {
        output_blank_line(out);
        output_line(out, STYLE_STRONG, "The worst, beside the median %s (number %u)",
                    trace_text(wording->trace, wording->frames->name), review->median.number);
    }
    output_open(out, "worst", '[');
    for (size_t rank = 0; rank < review->worst_count; rank++)
        render_slow_frame(wording, rank);
    output_close(out, ']');

    const struct comparison *tail = &review->comparisons[MOST_WORST_FRAMES];
    if (!tail->frame_count)
        return;
    output_line(out, STYLE_PLAIN, "  the rest of the slowest 1%%, on average: %s",
                duration_text(review->tail_mean_ns).text);
    output_open(out, "tail", '{');
    output_field(out, "count", cell_integer(tail->frame_count));
    output_field(out, "mean_elapsed_ns", cell_duration(review->tail_mean_ns));
    render_causes(wording, tail);
    output_close(out, '}');
}

void render_frame_summary(const struct frame_wording *wording)
{
    struct output *out = wording->out;
    output_field(out, "per", cell_text(trace_text(wording->trace, wording->frames->name)));
    output_field(out, "count", cell_integer(wording->frames->list.count));
    output_field(out, "median_frame", cell_integer(wording->review->median.number));
    output_blank_line(out);
    render_percentiles(wording);
    if (out->format == OUTPUT_JSON)
        render_worst(wording);
}

static void render_every_frame(struct output *out, const struct workload *workload,
                               const struct frames *frames)
{
    static const struct column columns[] = {
        {"frame", NULL},   {"begin_ns", NULL}, {"elapsed_ns", NULL},    {"work_ns", NULL},
        {"span_ns", NULL}, {"thread", NULL},   {"critical_code", NULL}, {"critical_code_ns", NULL}};
    const struct trace *trace = workload->trace;
    const char **labels =
        (const char **)memory_zeroed(workload->graph->stretches.count, sizeof *labels);
    struct table table = table_begin(out, "frames", columns, COUNT_OF(columns));
    VECTOR_EACH(frame, &frames->list) {
        if (frame->span && !labels[frame->heaviest])
            labels[frame->heaviest] =
                stretch_label(out, trace, &workload->graph->stretches.items[frame->heaviest]);
        table_row(&table,
                  (struct cell[]){
                      cell_integer(frame - frames->list.items + 1), cell_duration(frame->begin_ns),
                      cell_duration(frame_elapsed_ns(frame)), cell_duration(frame->work),
                      span_cell(trace, frame), cell_integer(trace->slices.thread[frame->slice]),
                      frame->span ? cell_text(labels[frame->heaviest]) : cell_none(),
                      frame->span ? cell_duration(frame->heaviest_cost) : cell_none()});
    }
    table_end(&table);
    free((void *)labels);
}

static void render_names(struct output *out, const struct trace *trace)
{
    static const struct column columns[] = {{"name", "name"}, {"type", "type"}, {"count", "count"}};
    frame_name_vector names = frame_names_of(trace);
    size_t shown = 0;
    struct table table = table_begin(out, "names", columns, COUNT_OF(columns));
    VECTOR_EACH(name, &names)
        if (name->count > 1 && (out->format != OUTPUT_TEXT || shown++ < MOST_NAMES))
            table_row(&table, (struct cell[]){cell_text(trace_text(trace, name->name)),
                                              cell_text(trace_text(trace, name->type)),
                                              cell_integer(name->count)});
    table_end(&table);
    vector_free(&names);
}

static void render_review(const struct frame_wording *wording)
{
    struct output *out = wording->out;
    const char *sentence = frames_sentence(wording);
    output_field(out, "verdict", cell_text(sentence));
    output_line(out, STYLE_STRONG, "%s", sentence);
    render_frame_summary(wording);
    if (out->format == OUTPUT_TEXT)
        render_worst(wording);
}

void render_frames(struct output *out, const struct workload *workload, const struct frames *frames,
                   const struct frame_review *review)
{
    const struct trace *trace = workload->trace;
    struct frame_wording wording = {out, trace, frames, review};
    const char *notes[2] = {0};
    output_begin(out);
    render_heading(out, trace);
    output_blank_line(out);
    if (!frames->name) {
        output_field(out, "per", cell_none());
        output_line(
            out, STYLE_STRONG,
            "The program marks no frames. Call sp_frame(), or name a region or task with --per.");
    } else if (out->format != OUTPUT_CSV) {
        render_review(&wording);
        notes[0] = preempted_frame_note(&wording);
    }
    if (!frames->name || out->format == OUTPUT_JSON)
        render_names(out, trace);
    if (out->format == OUTPUT_JSON || (out->format == OUTPUT_CSV && frames->name))
        render_every_frame(out, workload, frames);
    if (frames->cut_short)
        notes[1] = arena_printf(&out->texts, "Left out, since only a part was recorded: %s.",
                                count_text((int64_t)frames->cut_short).text);
    render_notes_after(out, trace, notes, COUNT_OF(notes));
    output_end(out);
}

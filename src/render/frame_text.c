#include "render/frame_text.h"

#include "analyze/dimensions/values.h"
#include "render/stretch_text.h"

enum {
    MOST_VALUES = 4,
    LONG_VALUES_BYTES = 40,
};

static const char *name_of(const struct frame_wording *wording)
{
    return trace_text(wording->trace, wording->frames->name);
}

const char *cause_key(const struct cause *cause)
{
    static const char *const keys[] = {[LEG_WORK] = "work",
                                       [LEG_BLOCKED] = "blocked",
                                       [LEG_LOCK] = "lock",
                                       [LEG_COLLECTOR] = "gc",
                                       [LEG_PAUSE] = "pause",
                                       [LEG_QUEUE] = "queue",
                                       [LEG_OTHER_WORK] = "other_work",
                                       [LEG_HANDOVER] = "handover",
                                       [LEG_PREEMPTED] = "preempted"};
    return cause->is_less_parallel ? "less_parallel" : keys[cause->kind];
}

static const char *work_text(const struct frame_wording *wording, const struct cause *cause,
                             const char *code)
{
    struct arena *texts = &wording->out->texts;
    struct short_text here = duration_text(cause->here.ns);
    struct short_text usual = duration_text(cause->usual.ns);
    if (cause->is_less_parallel)
        return arena_printf(texts, "less runs beside %s, which holds it up for %s, against %s",
                            code, here.text, usual.text);
    if (!cause->usual.ns && !cause->usual.times)
        return arena_printf(texts, "%s takes %s, and does not run in the median %s", code,
                            here.text, name_of(wording));
    if (cause->here.times > cause->usual.times + cause->usual.times / 4)
        return arena_printf(texts, "%s runs %s time%s for %s, against %s for %s", code,
                            count_text((int64_t)cause->here.times).text, plural(cause->here.times),
                            here.text, count_text((int64_t)cause->usual.times).text, usual.text);
    return arena_printf(texts, "%s takes %s, against %s", code, here.text, usual.text);
}

static const char *wait_text(const struct frame_wording *wording, const struct cause *cause,
                             const char *code)
{
    struct arena *texts = &wording->out->texts;
    struct short_text here = duration_text(cause->here.ns);
    switch (cause->kind) {
    case LEG_BLOCKED:
        return arena_printf(texts, "%s is blocked in I/O or sleep for %s", code, here.text);
    case LEG_LOCK:
        return arena_printf(texts, "it waits %s for the lock at %s", here.text, code);
    case LEG_COLLECTOR:
        return arena_printf(texts, "the garbage collector stops it for %s", here.text);
    case LEG_PAUSE:
        return arena_printf(texts, "it is paused for %s%s%s", here.text,
                            cause->code.site ? " at " : "", cause->code.site ? code : "");
    case LEG_OTHER_WORK:
        return arena_printf(texts, "it waits %s for work that is not its own, in %s", here.text,
                            code);
    case LEG_QUEUE:
        return arena_printf(texts, "it is queued for %s behind %s", here.text, code);
    case LEG_HANDOVER:
        return arena_printf(texts, "its ready tasks wait %s for a free thread to take them",
                            here.text);
    default:
        return arena_printf(texts, "it is preempted for %s", here.text);
    }
}

const char *cause_text(const struct frame_wording *wording, const struct cause *cause)
{
    const char *code = stretch_label(wording->out, wording->trace, &cause->code);
    if (cause->kind == LEG_WORK)
        return work_text(wording, cause, code);
    const char *wait = wait_text(wording, cause, code);
    return cause->usual.ns && cause->kind != LEG_PREEMPTED
               ? arena_printf(&wording->out->texts, "%s, against %s", wait,
                              duration_text(cause->usual.ns).text)
               : wait;
}

static process_id process_of(const struct frame_wording *wording, const struct frame *frame)
{
    return wording->trace->threads.items[frame->end_thread].process;
}

/* Where several processes have frames, a frame's number is not the one that its program knows. */
static const char *process_text(const struct frame_wording *wording, frame_number number)
{
    const struct frame *own = frame_at(wording->frames, number);
    process_id process = process_of(wording, own);
    size_t place = 0;
    bool is_alone = true;
    VECTOR_EACH(frame, &wording->frames->list) {
        is_alone &= process_of(wording, frame) == process;
        place += frame <= own && process_of(wording, frame) == process;
    }
    uint32_t rank = process_rank(wording->trace, process);
    return is_alone || wording->frames->are_united
               ? ""
               : arena_printf(
                     &wording->out->texts, "%s %u's number %zu", rank == NO_ID ? "process" : "rank",
                     rank == NO_ID ? wording->trace->processes.items[process].pid : rank, place);
}

const char *frame_values_text(const struct frame_wording *wording, frame_number number)
{
    const struct trace *trace = wording->trace;
    const struct dimensions *dimensions = &trace->dimensions;
    slice_id slice = frame_at(wording->frames, number)->slice;
    size_t rows[MOST_VALUES];
    size_t count = 0;
    for (size_t row = 0; row < dimensions->count; row++) {
        if (slices_first_stay(&trace->slices, dimensions->slice[row]) != slice)
            continue;
        size_t place = 0;
        while (place < count && dimensions->name[rows[place]] != dimensions->name[row])
            place++;
        if (place < MOST_VALUES) {
            rows[place] = row;
            count += place == count;
        }
    }
    const char *text = process_text(wording, number);
    for (size_t i = 0; i < count && strlen(text) < LONG_VALUES_BYTES; i++) {
        char digits[32];
        text = arena_printf(&wording->out->texts, "%s%s%s=%.60s", text, *text ? ", " : "",
                            trace_text(trace, dimensions->name[rows[i]]),
                            dimension_text(trace, rows[i], digits));
    }
    return text;
}

static const char *worst_frame_sentence(const struct frame_wording *wording)
{
    struct arena *texts = &wording->out->texts;
    const struct frame_review *review = wording->review;
    struct ranked_frame slow = review->worst[0];
    int64_t elapsed_ns = frame_elapsed_ns(frame_at(wording->frames, slow.number));
    const char *values = frame_values_text(wording, slow.number);
    const struct comparison *comparison = review->comparisons;
    return arena_printf(
        texts, "The worst %s of %s is number %u%s, with %s against a median of %s%s%s.",
        name_of(wording), count_text((int64_t)review->elapsed.count).text, slow.number,
        *values ? arena_printf(texts, " (%s)", values) : "", duration_text(elapsed_ns).text,
        duration_text(review->elapsed.p50).text, comparison->cause_count ? ": " : "",
        comparison->cause_count ? cause_text(wording, comparison->causes) : "");
}

const char *slow_frame_advice(const struct frame_wording *wording, size_t rank)
{
    static const char *const cures[] = {
        [LEG_WORK] = " Spread that work out, or move it off the critical path.",
        [LEG_BLOCKED] = " Do that ahead of time, or on another thread.",
        [LEG_LOCK] = " Shorten the longest hold of that lock.",
        [LEG_COLLECTOR] = " Allocate less, or choose a collector with shorter pauses.",
        [LEG_PAUSE] = "",
        [LEG_OTHER_WORK] = " Start that work earlier, or go on without it.",
        [LEG_QUEUE] = " Keep long tasks off its workers, or add workers.",
        [LEG_HANDOVER] = "",
        [LEG_PREEMPTED] = ""};
    const struct cause *cause = wording->review->comparisons[rank].causes;
    return arena_printf(&wording->out->texts, "In %s %u, %s.%s", name_of(wording),
                        wording->review->worst[rank].number, cause_text(wording, cause),
                        cures[cause->kind]);
}

const char *frames_sentence(const struct frame_wording *wording)
{
    struct arena *texts = &wording->out->texts;
    const struct frame_review *review = wording->review;
    struct short_text count = count_text((int64_t)review->elapsed.count);
    if (review->elapsed.count == 1)
        return arena_printf(texts, "There is only one %s, so there is nothing to compare.",
                            name_of(wording));
    if (!review->worst_count)
        return arena_printf(texts,
                            "No %s of the %s does much more than the median one, which takes %s.",
                            name_of(wording), count.text, duration_text(review->elapsed.p50).text);
    return worst_frame_sentence(wording);
}

const char *preempted_frame_note(const struct frame_wording *wording)
{
    const struct frame_review *review = wording->review;
    int64_t preempted_ns = review->elapsed.max - review->longest.own_ns;
    if (review->longest.number == review->worst[0].number || preempted_ns < review->elapsed.p50 / 2)
        return NULL;
    return arena_printf(
        &wording->out->texts,
        "The longest, %s %u, took %s, but was preempted for %s of that. The ranking "
        "leaves such time out.",
        name_of(wording), review->longest.number, duration_text(review->elapsed.max).text,
        duration_text(preempted_ns).text);
}

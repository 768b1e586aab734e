#include "model/clip.h"

#include "base/numbers.h"

#include <stdio.h>

enum {
    LISTED_WINDOWS = 6
};

static int64_t overlap_ns(struct time_window window, int64_t begin_ns, int64_t end_ns)
{
    return min_i64(end_ns, window.to_ns) - max_i64(begin_ns, window.from_ns);
}

static bool is_inside(const struct slices *slices, slice_id slice, struct time_window window)
{
    int64_t inside_ns = overlap_ns(window, slices->begin_ns[slice], slices_end_ns(slices, slice));
    return slices->kind[slice] != SLICE_WITHDRAWN &&
           (inside_ns > 0 || (!inside_ns && !slices->duration_ns[slice]));
}

struct clipping {
    struct trace *trace;
    struct clip_piece piece;
    slice_id first;
    /* From `first`: the first stay that is kept of the same task or region, or NO_ID. */
    slice_id *heirs;
    VECTOR(int64_t) last_begin_ns; /* by thread */
};

/* The first stay holds the dimensions and is the one that is counted, so another takes its place.
 */
static void keep_stay(struct clipping *clipping, slice_id slice)
{
    struct slices *slices = &clipping->trace->slices;
    slice_id first_stay = slices_first_stay(slices, slice);
    slice_id *heir = &clipping->heirs[first_stay - clipping->first];
    if (*heir != NO_ID) {
        slices->since_first[slice] = slice - *heir;
    } else if (first_stay != slice) {
        slices->flags[slice] = (slices->flags[slice] & ~SLICE_CONTINUED) | SLICE_CUT;
        slices->since_first[slice] = 0;
    }
    *heir = *heir != NO_ID ? *heir : slice;
    clipping->heirs[slice - clipping->first] = *heir;
}

static void keep_slice(struct clipping *clipping, slice_id slice)
{
    struct slices *slices = &clipping->trace->slices;
    struct time_window window = clipping->piece.window;
    keep_stay(clipping, slice);
    if (slices_end_ns(slices, slice) > window.to_ns)
        slices->flags[slice] = (slices->flags[slice] & ~SLICE_UNFINISHED) | SLICE_CUT;
    if (slices->begin_ns[slice] < window.from_ns)
        slices->flags[slice] |= SLICE_CUT;
    slices->duration_ns[slice] =
        overlap_ns(window, slices->begin_ns[slice], slices_end_ns(slices, slice));
    slices->begin_ns[slice] =
        max_i64(slices->begin_ns[slice] - window.from_ns, 0) + clipping->piece.start_ns;
    slice_id parent = slices->parent[slice];
    if (parent != NO_ID && slices->kind[parent] == SLICE_WITHDRAWN)
        slices->parent[slice] = slices->parent[parent];
    clipping->last_begin_ns.items[slices->thread[slice]] = slices->begin_ns[slice];
}

static void withdraw_slice(struct clipping *clipping, slice_id slice)
{
    struct slices *slices = &clipping->trace->slices;
    slice_id heir = clipping->heirs[slices_first_stay(slices, slice) - clipping->first];
    if (heir != NO_ID)
        slices->flags[heir] |= SLICE_CUT;
    slice_id parent = slices->parent[slice];
    if (parent != NO_ID && slices->kind[parent] == SLICE_WITHDRAWN)
        slices->parent[slice] = slices->parent[parent];
    slices->kind[slice] = SLICE_WITHDRAWN;
    slices->begin_ns[slice] = clipping->last_begin_ns.items[slices->thread[slice]];
    slices->duration_ns[slice] = slices->work_ns[slice] = 0;
    slices->flags[slice] = 0;
}

/* A mark may begin a frame, which the next piece's first mark must not end. */
static void cut_last_marks(struct slices *slices, slice_id first)
{
    struct map seen = {0};
    for (slice_id slice = (slice_id)slices->count; slice-- > first;) {
        uint64_t key = (uint64_t)slices->thread[slice] << 32 | slices->site[slice];
        if (slices->kind[slice] == SLICE_MARK && !map_get(&seen, key)) {
            slices->flags[slice] |= SLICE_CUT;
            map_put(&seen, key, 1);
        }
    }
    map_free(&seen);
}

void clip_slices(struct trace *trace, slice_id first, struct clip_piece piece)
{
    struct slices *slices = &trace->slices;
    struct clipping clipping = {trace, piece, first,
                                .heirs = memory_zeroed(slices->count - first, sizeof(slice_id))};
    for (slice_id slice = first; slice < slices->count; slice++) {
        thread_id thread = slices->thread[slice];
        thread = piece.threads ? piece.threads[thread] : thread;
        slices->thread[slice] = thread == NO_ID ? 0 : thread;
        while (clipping.last_begin_ns.count <= slices->thread[slice])
            vector_push(&clipping.last_begin_ns, piece.start_ns);
        clipping.heirs[slice - first] = NO_ID;
        if (thread != NO_ID && is_inside(slices, slice, piece.window))
            keep_slice(&clipping, slice);
        else
            withdraw_slice(&clipping, slice);
    }
    for (size_t row = 0; row < trace->dimensions.count; row++) {
        slice_id *slice = &trace->dimensions.slice[row];
        if (*slice >= first && *slice != NO_ID && slices->kind[*slice] == SLICE_WITHDRAWN)
            *slice = clipping.heirs[*slice - first];
    }
    renumber_dimensions(&trace->dimensions, NULL);
    if (piece.has_sequel)
        cut_last_marks(slices, first);
    free(clipping.heirs);
    vector_free(&clipping.last_begin_ns);
}

static void clip_samples(struct samples *table, const struct time_window *windows, size_t count)
{
    size_t kept = 0;
    for (size_t row = 0; row < table->count; row++) {
        int64_t time_ns = table->time_ns[row];
        int64_t start_ns = 0;
        size_t i = 0;
        for (; i < count && time_ns > windows[i].to_ns; i++)
            start_ns += windows[i].to_ns - windows[i].from_ns;
        if (i == count || time_ns < windows[i].from_ns)
            continue;
        table->time_ns[row] = time_ns - windows[i].from_ns + start_ns;
        SAMPLE_COLUMNS(MOVE_ROW)
        kept++;
    }
    table->count = kept;
}

char *windows_text(const struct time_window *windows, size_t count)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    for (size_t i = 0; i < count && i < LISTED_WINDOWS; i++) {
        /* Three digits of its length. */
        int decimals = 9;
        for (int64_t ns = windows[i].to_ns - windows[i].from_ns; ns >= 1000 && decimals; ns /= 10)
            decimals--;
        fprintf(out, "%s%.*f s to %.*f s",
                !i               ? ""
                : i + 1 == count ? " and "
                                 : ", ",
                decimals, (double)windows[i].from_ns / 1e9, decimals,
                (double)windows[i].to_ns / 1e9);
    }
    if (count > LISTED_WINDOWS)
        fprintf(out, " and %zu more stretches", count - LISTED_WINDOWS);
    fclose(out);
    return text;
}

void clip_finish(struct trace *trace, const struct time_window *windows, size_t count)
{
    clip_samples(&trace->samples, windows, count);
    trace->elapsed_ns = 0;
    for (size_t i = 0; i < count; i++)
        trace->elapsed_ns += windows[i].to_ns - windows[i].from_ns;
    trace->part.window = (struct time_window){windows[0].from_ns, windows[count - 1].to_ns};
    trace->part.pieces = (uint32_t)count;
    char *text = windows_text(windows, count);
    trace_add_note(trace, NOTE_EXCERPT, "This covers %s of the run%s.", text,
                   count > 1 ? ", laid end to end" : "");
    free(text);
}

/* What a slice loses of its self time is what it loses, less what those nested in it lose. */
static void clip_self_times(struct trace *trace, struct time_window window)
{
    struct slices *slices = &trace->slices;
    VECTOR(slice_id) *open = memory_zeroed(trace->threads.count, sizeof *open);
    for (slice_id slice = 0; slice < slices->count; slice++) {
        if (slices->kind[slice] == SLICE_ASYNC)
            continue;
        int64_t lost_ns =
            slices->duration_ns[slice] -
            max_i64(overlap_ns(window, slices->begin_ns[slice], slices_end_ns(slices, slice)), 0);
        __typeof__(open) by_depth = &open[slices->thread[slice]];
        uint32_t depth = slices->depth[slice];
        vector_cover(by_depth, depth);
        by_depth->items[depth] = slice;
        slices->work_ns[slice] -= lost_ns;
        if (depth)
            slices->work_ns[by_depth->items[depth - 1]] += lost_ns;
    }
    for (thread_id thread = 0; thread < trace->threads.count; thread++)
        vector_free(&open[thread]);
    free(open);
}

/* A thread whose slices all lie outside stays, with no work. */
static void clip_threads(struct trace *trace, struct time_window window)
{
    struct slices *slices = &trace->slices;
    int64_t *work_ns = memory_zeroed(trace->threads.count, sizeof *work_ns);
    for (slice_id slice = 0; slice < slices->count; slice++) {
        slices->work_ns[slice] =
            min_i64(max_i64(slices->work_ns[slice], 0), slices->duration_ns[slice]);
        work_ns[slices->thread[slice]] += slices->work_ns[slice];
    }
    VECTOR_EACH(thread, &trace->threads) {
        thread->begin_ns = window_offset_ns(window, thread->begin_ns);
        thread->end_ns = window_offset_ns(window, thread->end_ns);
        int64_t own_ns = thread->times.work_ns ? work_ns[thread - trace->threads.items] : 0;
        thread->times = (struct thread_times){
            .work_ns = own_ns, .wait_ns = max_i64(thread->end_ns - thread->begin_ns - own_ns, 0)};
    }
    VECTOR_EACH(process, &trace->processes) {
        process->begin_ns = window_offset_ns(window, process->begin_ns);
        process->end_ns = window_offset_ns(window, process->end_ns);
    }
    free(work_ns);
}

bool clip_whole_trace(struct trace *trace, struct time_window window, struct error *error)
{
    if (window.from_ns >= trace->elapsed_ns) {
        char *text = windows_text(&(struct time_window){0, trace->elapsed_ns}, 1);
        error_set(error, "nothing lies between --from and --to: it holds %s", text);
        free(text);
        return false;
    }
    if (!window.from_ns && window.to_ns >= trace->elapsed_ns)
        return true;
    window.to_ns = min_i64(window.to_ns, trace->elapsed_ns);
    struct slices *slices = &trace->slices;
    for (slice_id slice = 0; slice < slices->count; slice++)
        trace->task_count -=
            slice_counts_as_task(trace, slice) && !is_inside(slices, slice, window);
    clip_self_times(trace, window);
    clip_slices(trace, 0, (struct clip_piece){.window = window});
    clip_threads(trace, window);
    clip_finish(trace, &window, 1);
    /* Such a file does not say what was ready to run. */
    if (trace->has_graph)
        trace_add_note(trace, NOTE_SPAN_AS_SCHEDULED,
                       "Work that was ready may have run outside this part, so its span is as this "
                       "run scheduled it.");
    return true;
}

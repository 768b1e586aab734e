#include "render/fixes.h"

#include "analyze/granularity/too_fine.h"
#include "base/numbers.h"
#include "render/cost.h"
#include "render/frame_text.h"
#include "render/job.h"
#include "render/queues.h"
#include "render/stretch_text.h"

enum {
    MOST_FRAME_FIXES = 2,
    LESSER_FRAME_ONE_IN = 4,
};

static const double WORTH_STATING_GAIN = 1.05;

struct wording {
    struct output *out;
    const struct workload *workload;
    bool has_loops;
    bool is_command; /* the fix in hand is about one */
};

static const char *gain_text(const struct wording *wording, const struct fix *fix)
{
    const struct trace *trace = wording->workload->trace;
    if (is_unjudgeable(trace))
        return ".";
    int64_t work = wording->workload->work;
    /* Once the serial code has gone, loops that were a small part of the span may be most of it. */
    const struct outcome *after = &fix->serial.after;
    bool by_limit = wording->has_loops || after->firm_span < after->span / 2;
    double from = ratio(work, by_limit ? fix->serial.before.firm_span : fix->serial.before.span);
    double to = ratio(work, max_i64(by_limit ? after->firm_span : after->span, 1));
    if (to < from * WORTH_STATING_GAIN)
        return ", along with the other code that is as long.";
    return arena_printf(&wording->out->texts, ": %s %s → %s%s",
                        by_limit ? "speed-up limit" : "parallelism", ratio_text(from).text,
                        ratio_text(to).text,
                        trace_has_note(trace, NOTE_EDGES_UNSEEN) ? " at best" : "");
}

static const char *amount_text(const struct wording *wording, const struct fix *fix)
{
    const struct trace *trace = wording->workload->trace;
    return arena_printf(&wording->out->texts, "%s%s%s", cost_text(trace, fix->amount).text,
                        trace->metric ? " " : "", trace_text(trace, trace->metric));
}

static const char *serial_text(const struct wording *wording, const struct fix *fix,
                               const char *code)
{
    struct arena *texts = &wording->out->texts;
    const struct workload *workload = wording->workload;
    const char *amount = amount_text(wording, fix);
    const char *steps =
        fix->count > 1 ? arena_printf(texts, ", in %s steps", count_text((int64_t)fix->count).text)
                       : "";
    if (workload->trace->is_imported)
        return arena_printf(texts, "%s is on the critical path for %s%s, working or waiting.", code,
                            amount, steps);
    if (wording->is_command)
        return arena_printf(
            texts, "%s works for %s of the critical path%s. %s", code, amount, steps,
            fix->serial.kind == LIMIT_SERIAL ? "Give it threads, or run other commands beside it."
                                             : "Split its input, or run more commands at once.");
    const char *gain = gain_text(wording, fix);
    if (fix->serial.kind == LIMIT_SERIAL)
        return arena_printf(texts, "%s is serial for %s%s. Parallelise it%s", code, amount, steps,
                            gain);
    if (fix->serial.kind == LIMIT_LOPSIDED)
        return arena_printf(texts, "%s leaves %s to one thread of its team%s. Share it out%s", code,
                            amount, steps, gain);
    site_id site = workload->graph->stretches.items[fix->stretch].site;
    return arena_printf(texts, "%s holds %s of the critical path%s. %s%s", code, amount, steps,
                        workload->site_flags.items[site] & TASK_THREAD
                            ? "Spread it over more threads"
                            : "Split it further",
                        gain);
}

static const char *fine_tasks_text(const struct wording *wording, const struct fix *fix,
                                   const char *site)
{
    struct arena *texts = &wording->out->texts;
    unsigned flags = wording->workload->site_flags.items[fix->site];
    if (!(flags & (TASK_COUNTED | TASK_LOOP | TASK_THREAD)))
        return arena_printf(texts,
                            "%s spends %s starting and joining its threads, for %s of work. Give "
                            "them more to do between barriers.",
                            site, duration_text(fix->amount).text,
                            duration_text(fix->task_work).text);
    int64_t count = (int64_t)fix->count;
    const char *comparison =
        fix->task_work < fix->amount
            ? arena_printf(texts, "less than the %s that each costs to schedule",
                           duration_text(fix->amount / count).text)
            : arena_printf(texts, "and each costs %s more to schedule",
                           duration_text(fix->amount / count).text);
    return arena_printf(texts, "%s makes %s %s%s of %s, %s. %s: aim for %s or more.", site,
                        count_text(count).text,
                        flags & TASK_COUNTED ? "task"
                        : flags & TASK_LOOP  ? "piece"
                                             : "thread",
                        plural(fix->count), duration_text(fix->task_work / count).text, comparison,
                        flags & TASK_COUNTED ? "Raise the cut-off"
                        : flags & TASK_LOOP  ? "Use larger chunks"
                                             : "Keep threads for longer",
                        duration_text(fine_aim_ns(fix->amount, fix->count)).text);
}

static const char *coarse_tasks_text(const struct wording *wording,
                                     const struct coarse_site *coarse, const char *just_named)
{
    const struct workload *workload = wording->workload;
    const char *site =
        stretch_label(wording->out, workload->trace, &(struct stretch){.site = coarse->site});
    return arena_printf(
        &wording->out->texts,
        "%s makes %s %s%s of up to %s, leaving cores idle for %s: aim for %s or less.",
        strcmp(site, just_named) == 0 ? "It" : site, count_text((int64_t)coarse->load.count).text,
        workload->site_flags.items[coarse->site] & TASK_COUNTED ? "task" : "piece",
        plural(coarse->load.count), duration_text(coarse->load.largest_ns).text,
        duration_text(coarse->load.idle_ns).text, duration_text(coarse->aim_ns).text);
}

static const char *fix_text(const struct wording *wording, const struct fix *fix, const char *place)
{
    struct arena *texts = &wording->out->texts;
    struct short_text amount = cost_text(wording->workload->trace, fix->amount);
    switch (fix->kind) {
    case FIX_SERIAL:
        return serial_text(wording, fix,
                           fix->serial.is_hidden ? arena_printf(texts, "After that, %s", place)
                                                 : place);
    case FIX_IMBALANCE:
        return arena_printf(texts,
                            "%s is unbalanced: its busiest thread gets %s times its share, and "
                            "the others wait for %s. Hand it out in smaller pieces.",
                            place, ratio_text(fix->imbalance).text, amount.text);
    case FIX_FINE_TASKS:
        return fine_tasks_text(wording, fix, place);
    case FIX_COARSE_TASKS:
        return coarse_tasks_text(wording, &fix->coarse, "");
    case FIX_GC:
        return arena_printf(texts,
                            "Garbage collection stops every thread for %s, in %s pause%s. Allocate "
                            "less, or give it a larger heap.",
                            amount.text, count_text((int64_t)fix->count).text, plural(fix->count));
    case FIX_LOCK:
        if (!fix->amount)
            return arena_printf(texts,
                                "%s waits for a lock for %s in all. Do less under it, or split it.",
                                place, duration_text(fix->lock_wait_ns).text);
        return arena_printf(
            texts, "%s holds a lock for %s in all, %s time%s%s. Do less under it, or split it.",
            place, amount.text, count_text((int64_t)fix->count).text, plural(fix->count),
            fix->lock_wait_ns > fix->amount / 20
                ? arena_printf(texts, ", and others waited %s",
                               duration_text(fix->lock_wait_ns).text)
                : "");
    case FIX_LATE:
        return late_advice(wording->out, &fix->late, place);
    case FIX_BLOCKED:
        break;
    }
    return arena_printf(texts,
                        "%s is blocked for %s on the critical path, in I/O or sleep. Overlap that "
                        "with work, unless it only waits for input or keeps a pace.",
                        place, amount.text);
}

struct listing {
    struct table table;
    const struct trace *trace;
    size_t count;
    site_id lacks_line;
};

struct entry {
    const char *kind;
    struct stretch place;
    int64_t amount;
    uint64_t count;
    int64_t aim_ns;
    const char *text;
};

static void list(struct listing *listing, struct entry entry)
{
    struct output *out = listing->table.out;
    const struct trace *trace = listing->trace;
    if (!listing->count++) {
        output_blank_line(out);
        output_line(out, STYLE_STRONG, "Fix first");
    }
    output_line(out, STYLE_PLAIN, "  %zu. %s", listing->count, entry.text);
    if (out->format == OUTPUT_JSON)
        table_row(&listing->table,
                  (struct cell[]){cell_text(entry.kind), STRETCH_CELLS(out, trace, &entry.place),
                                  cost_cell(trace, entry.amount), cell_integer(entry.count),
                                  entry.aim_ns ? cell_duration(entry.aim_ns) : cell_none(),
                                  cell_text(entry.text)});
    if (!listing->lacks_line && trace->sites.items[stretch_anchor(&entry.place)].address)
        listing->lacks_line = stretch_anchor(&entry.place);
}

static void list_pools(struct listing *listing, const struct queues *queues)
{
    VECTOR_EACH(class, &queues->classes) {
        const struct pool *pool = &queues->pools.items[class->pool];
        bool waits_most = class == queues->classes.items || class[-1].pool != class->pool;
        if (waits_most && pool->verdict > POOL_KEEPS_UP)
            list(listing,
                 (struct entry){"pool",
                                {.site = class->site},
                                rounded_size(pool->times.queued.total),
                                pool->times.queued.count,
                                .text = pool_advice(listing->table.out, listing->trace, pool)});
    }
}

/* Only the worst frame of each cause. */
static void list_slow_frames(struct listing *listing, const struct report *report)
{
    const struct frame_review *review = report->frame_review;
    struct output *out = listing->table.out;
    struct frame_wording wording = {out, listing->trace, report->frames, review};
    size_t listed = 0;
    for (size_t rank = 0; rank < review->worst_count && rank < review->spikes; rank++) {
        const struct cause *cause = review->comparisons[rank].causes;
        bool is_new = review->comparisons[rank].cause_count && cause->kind != LEG_PREEMPTED &&
                      (!rank || cause->excess_ns >
                                    review->comparisons->causes->excess_ns / LESSER_FRAME_ONE_IN);
        for (size_t worse = 0; worse < rank; worse++) {
            const struct cause *named = review->comparisons[worse].causes;
            is_new &= named->kind != cause->kind ||
                      memcmp(&named->code, &cause->code, sizeof cause->code) != 0;
        }
        if (is_new && listed++ < MOST_FRAME_FIXES)
            list(listing, (struct entry){"slow_frame", cause->code, cause->excess_ns, 1,
                                         .text = slow_frame_advice(&wording, rank)});
    }
}

static void list_fix(struct listing *listing, struct wording *wording, const struct fix *fix)
{
    static const char *const keys[] = {[FIX_SERIAL] = "serial",
                                       [FIX_IMBALANCE] = "imbalance",
                                       [FIX_FINE_TASKS] = "fine_tasks",
                                       [FIX_COARSE_TASKS] = "coarse_tasks",
                                       [FIX_LOCK] = "lock",
                                       [FIX_BLOCKED] = "blocked",
                                       [FIX_LATE] = "late",
                                       [FIX_GC] = "gc"};
    struct output *out = wording->out;
    struct stretch stretch =
        fix->kind == FIX_FINE_TASKS || fix->kind == FIX_COARSE_TASKS || fix->kind == FIX_LOCK
            ? (struct stretch){.site = fix->site}
            : wording->workload->graph->stretches.items[fix->stretch];
    const char *command = command_label(out, listing->trace, &stretch);
    wording->is_command = command;
    const char *place = command ? command : stretch_label(out, listing->trace, &stretch);
    const char *text = fix_text(wording, fix, place);
    if (fix->coarse.aim_ns && fix->kind != FIX_COARSE_TASKS)
        text = arena_printf(&out->texts, "%s%s %s", text, text[strlen(text) - 1] == '.' ? "" : ".",
                            coarse_tasks_text(wording, &fix->coarse, place));
    list(listing, (struct entry){keys[fix->kind], stretch, fix->amount, fix->count,
                                 fix->kind == FIX_FINE_TASKS ? fine_aim_ns(fix->amount, fix->count)
                                                             : fix->coarse.aim_ns,
                                 text});
}

void render_fixes(struct output *out, const struct workload *workload, const struct report *report)
{
    static const struct column columns[] = {{"kind", NULL},    STRETCH_COLUMNS(NULL),
                                            {"time_ns", NULL}, {"count", NULL},
                                            {"aim_ns", NULL},  {"text", NULL}};
    if (out->format == OUTPUT_CSV)
        return;
    struct listing listing = {table_begin(out, "fixes", columns, COUNT_OF(columns)),
                              .trace = workload->trace};
    list_pools(&listing, &report->queues);
    if (report->frames)
        list_slow_frames(&listing, report);
    struct wording wording = {out, workload, .has_loops = report->verdict.divisible};
    VECTOR_EACH(fix, &report->fixes)
        list_fix(&listing, &wording, fix);
    table_end(&listing.table);
    site_hint(out, workload->trace, listing.lacks_line);
}

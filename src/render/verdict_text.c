#include "render/verdict_text.h"

#include "render/cost.h"
#include "render/queues.h"
#include "render/stretch_text.h"

#include <math.h>

static const char *limit_reason(struct output *out, const struct workload *workload,
                                const struct limit *limit)
{
    const struct trace *trace = workload->trace;
    const char *code = stretch_label(out, trace, &workload->graph->stretches.items[limit->stretch]);
    const char *site = site_label(out, trace, limit->site);
    struct short_text share = percent_text(limit->share);
    switch (limit->kind) {
    case LIMIT_CODE:
        break;
    case LIMIT_SERIAL:
        code = "one serial stretch";
        break;
    case LIMIT_LOPSIDED:
        code = "work that is left to one thread of a team";
        break;
    case LIMIT_BLOCKED:
        code = "time blocked in one stretch";
        break;
    case LIMIT_SCHEDULING:
        code = arena_printf(&out->texts, "scheduling for %s", site);
        break;
    case LIMIT_LOCK:
        return arena_printf(&out->texts, "the lock at %s is held for %s of the work", site,
                            share.text);
    }
    return arena_printf(&out->texts, "%s is %s of the critical path", code, share.text);
}

static const char *limit_sentence(struct output *out, const struct workload *workload,
                                  const struct report *report)
{
    const struct trace *trace = workload->trace;
    const struct verdict *verdict = &report->verdict;
    enum limit_kind kind = report->limit.kind;
    if (verdict->divisible && kind <= LIMIT_LOPSIDED)
        return arena_printf(&out->texts,
                            "Its loops can use more threads, but the %s outside them cap the "
                            "speed-up at about %s.",
                            cost_text(trace, workload->firm_span).text,
                            ratio_text(verdict->useful_cores).text);
    const char *opening = kind == LIMIT_LOPSIDED ? "As it is shared out now, more"
                          : kind != LIMIT_LOCK && trace_has_note(trace, NOTE_SPINNING_UNSEEN)
                              ? "With the threads that it starts now, more"
                              : "More";
    const char *reason = limit_reason(out, workload, &report->limit);
    int64_t cores = llround(verdict->useful_cores);
    if (cores < 2)
        return arena_printf(&out->texts, "%s cores will hardly help: %s.", opening, reason);
    return arena_printf(&out->texts, "%s than about %s cores will not help: %s.", opening,
                        count_text(cores).text, reason);
}

/* Returns NULL unless scheduling is the first thing to fix, and outweighs the work. */
static const char *too_fine_sentence(struct output *out, const struct workload *workload,
                                     const struct report *report)
{
    const struct fix *first = report->fixes.items;
    if (!report->fixes.count || first->kind != FIX_FINE_TASKS ||
        workload->scheduling_total_ns <= workload->work)
        return NULL;
    return arena_printf(
        &out->texts, "Its work is cut too fine: scheduling takes %s, for %s of work.",
        duration_text(workload->scheduling_total_ns).text, duration_text(workload->work).text);
}

const char *verdict_sentence(struct output *out, const struct workload *workload,
                             const struct report *report)
{
    const struct verdict *verdict = &report->verdict;
    if (!workload->trace->has_graph)
        return "Span and parallelism need the edges between tasks, which this trace does not "
               "hold. See what it does hold with: strandprof summary";
    if (report->queues.is_service)
        return pool_sentence(out, workload->trace, report->queues.pools.items);
    const char *too_fine = too_fine_sentence(out, workload, report);
    if (too_fine)
        return too_fine;
    switch (verdict->conclusion) {
    case CONCLUSION_NOTHING_PARALLEL:
        return "No tasks, parallel regions or threads were recorded: the program ran serially.";
    case CONCLUSION_LIMITED:
        return limit_sentence(out, workload, report);
    case CONCLUSION_AMPLE:
        return arena_printf(&out->texts, "There is enough parallel work for about %s cores.",
                            ratio_text(verdict->parallelism).text);
    case CONCLUSION_OPEN:
        break;
    }
    if (verdict->bound != BOUND_AT_LEAST)
        return "This run cannot show how far the program would scale.";
    if (verdict->divisible)
        return "Its loops are split by the number of threads, so more threads would find more "
               "parallel work.";
    return "The span is too short for one run to measure, so the parallelism may be much higher.";
}

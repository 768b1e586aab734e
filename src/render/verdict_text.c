#include "render/verdict_text.h"

#include "render/cost.h"
#include "render/job.h"
#include "render/queues.h"
#include "render/stretch_text.h"

#include <math.h>

enum {
    IDLE_ONE_IN = 10
};

static const double NOTABLE_SPEEDUP = 1.5;

static const char *limit_reason(struct output *out, const struct workload *workload,
                                const struct limit *limit)
{
    const struct trace *trace = workload->trace;
    const struct stretch *stretch = &workload->graph->stretches.items[limit->stretch];
    const char *command = command_label(out, trace, stretch);
    const char *code = command ? command : stretch_label(out, trace, stretch);
    const char *site = site_label(out, trace, limit->site);
    struct short_text share = percent_text(limit->share);
    switch (limit->kind) {
    case LIMIT_CODE:
        break;
    case LIMIT_SERIAL:
        code = command ? command : "one serial stretch";
        break;
    case LIMIT_LOPSIDED:
        code = "work that is left to one thread of a team";
        break;
    case LIMIT_BLOCKED:
        code = arena_printf(&out->texts, "time blocked in %s", command ? command : "one stretch");
        break;
    case LIMIT_GC:
        code = "garbage collection";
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

/* A limit that lies in how the work was shared out is not the program's last word. */
static const char *limit_opening(struct output *out, const struct workload *workload,
                                 const struct limit *limit)
{
    if (limit->kind == LIMIT_LOCK)
        return "More";
    if (limit->kind == LIMIT_LOPSIDED)
        return "As it is shared out now, more";
    if (command_label(out, workload->trace, &workload->graph->stretches.items[limit->stretch]))
        return "With its commands run as they are now, more";
    return trace_has_note(workload->trace, NOTE_SPINNING_UNSEEN)
               ? "With the threads that it starts now, more"
               : "More";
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
    const char *reason = limit_reason(out, workload, &report->limit);
    int64_t cores = llround(verdict->useful_cores);
    if (kind != LIMIT_LOCK && trace_has_note(trace, NOTE_EDGES_UNSEEN))
        return arena_printf(&out->texts,
                            "Some edges were not seen, so this run shows only that the speed-up is "
                            "at most %s. By those that were, %s.",
                            ratio_text(verdict->useful_cores).text, reason);
    const char *opening = limit_opening(out, workload, &report->limit);
    if (cores < 2)
        return arena_printf(&out->texts, "%s cores will hardly help: %s.", opening, reason);
    return arena_printf(&out->texts, "%s than about %s cores will not help: %s.", opening,
                        count_text(cores).text, reason);
}

/* Returns NULL unless the program left even one core idle nearly all the time. */
static const char *idle_sentence(struct output *out, const struct workload *workload,
                                 const struct report *report)
{
    const int64_t *use_ns = report->core_time.use_ns;
    int64_t wanted_ns = use_ns[CORE_WORK] + use_ns[CORE_RUNTIME] + use_ns[CORE_PREEMPTED];
    const struct trace *trace = workload->trace;
    /* Tasks that sleep side by side would finish sooner on more threads. */
    bool would_gain = report->scaling.predictions.count &&
                      vector_last(&report->scaling.predictions).speedup >= NOTABLE_SPEEDUP;
    if (!report->core_time.total_ns || would_gain || trace->damage.unrecorded_children ||
        wanted_ns >= trace->elapsed_ns / IDLE_ONE_IN)
        return NULL;
    return arena_printf(
        &out->texts, "It mostly waits, so more cores will hardly help: it works for %s in %s.%s",
        duration_text(workload->work).text, duration_text(trace->elapsed_ns).text,
        report->frames || trace_has_note(trace, NOTE_EXCERPT)
            ? ""
            : " If it serves requests, mark them as regions, and see each with --per.");
}

static const char *open_sentence(struct output *out, const struct trace *trace,
                                 const struct verdict *verdict)
{
    const char *why = "";
    if (trace->is_imported)
        return "This trace cannot show how far the program would scale: it has only some of the "
               "edges, and does not tell work from waiting.";
    if (lacks_much_work(trace))
        why = " Some of its processes were not recorded.";
    else if (trace_has_note(trace, NOTE_SPAN_AS_SCHEDULED))
        why = arena_printf(&out->texts,
                           " As it was scheduled, it could keep %s cores busy; `run --threads` "
                           "tries other counts.",
                           ratio_text(verdict->parallelism).text);
    else if (verdict->bound == BOUND_AT_LEAST)
        return verdict->divisible ? "Its loops are split by the number of threads, so more threads "
                                    "would find more parallel work."
                                  : "The span is too short for one run to measure, so the "
                                    "parallelism may be much higher.";
    return arena_printf(&out->texts, "This run cannot show how far the program would scale.%s",
                        why);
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

static const char *timed_sentence(struct output *out, const struct workload *workload,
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
    if (trace_is_job(workload->trace))
        return job_sentence(out, workload, &report->lateness);
    const char *idle = idle_sentence(out, workload, report);
    if (idle)
        return idle;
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
    return open_sentence(out, workload->trace, verdict);
}

const char *verdict_sentence(struct output *out, const struct workload *workload,
                             const struct report *report)
{
    const struct trace *trace = workload->trace;
    const char *sentence = timed_sentence(out, workload, report);
    return trace->metric ? arena_printf(&out->texts, "%s That is so only if time goes as %s does.",
                                        sentence, trace_text(trace, trace->metric))
                         : sentence;
}

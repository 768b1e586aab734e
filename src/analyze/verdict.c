#include "analyze/verdict.h"

#include "base/numbers.h"

enum {
    /* An interrupt takes up to 50 µs, and the heaviest path collects several. */
    NOISE_FLOOR_NS = 500000,
    /* The same interrupt seldom hits a strand in every run. */
    MERGED_NOISE_FLOOR_NS = 20000,
};

int64_t noise_floor(const struct trace *trace)
{
    return trace->metric ? 0 : trace->merged_runs > 1 ? MERGED_NOISE_FLOOR_NS : NOISE_FLOOR_NS;
}

static enum bound bound_of(const struct trace *trace, const struct verdict *verdict)
{
    bool may_be_higher = verdict->divisible || verdict->below_noise;
    bool may_be_lower = trace_has_note(trace, NOTE_EDGES_UNSEEN);
    if (trace_has_note(trace, NOTE_SPAN_AS_SCHEDULED) || (may_be_higher && may_be_lower))
        return BOUND_NEITHER;
    return may_be_higher ? BOUND_AT_LEAST : may_be_lower ? BOUND_AT_MOST : BOUND_EXACT;
}

bool lacks_much_work(const struct trace *trace)
{
    int64_t seen_ns = 0;
    VECTOR_EACH(thread, &trace->threads)
        seen_ns += thread->times.work_ns + thread->times.preempted_ns;
    return trace->damage.unrecorded_children && seen_ns < trace->elapsed_ns - trace->elapsed_ns / 4;
}

bool is_unjudgeable(const struct trace *trace)
{
    return trace_has_note(trace, NOTE_SPAN_AS_SCHEDULED) || trace->is_imported ||
           lacks_much_work(trace);
}

static enum conclusion conclusion_of(const struct trace *trace, const struct verdict *verdict,
                                     int64_t firm_span_ns)
{
    if (is_unjudgeable(trace))
        return CONCLUSION_OPEN;
    if (verdict->parallelism >= AMPLE_PARALLELISM)
        return trace_has_note(trace, NOTE_EDGES_UNSEEN) ||
                       trace_has_note(trace, NOTE_SPINNING_UNSEEN)
                   ? CONCLUSION_OPEN
                   : CONCLUSION_AMPLE;
    return firm_span_ns < noise_floor(trace) || verdict->useful_cores >= AMPLE_PARALLELISM
               ? CONCLUSION_OPEN
               : CONCLUSION_LIMITED;
}

struct verdict verdict_of(const struct trace *trace, const struct parallelism_profile *profile)
{
    struct verdict verdict = {
        .parallelism = ratio(profile->work, profile->span),
        .useful_cores = ratio(profile->work, max_i64(profile->firm_span, 1)),
        .divisible = span_is_divisible(profile->span, profile->firm_span),
        .below_noise = profile->span < noise_floor(trace),
        .complete = !trace_has_note(trace, NOTE_INCOMPLETE),
    };
    verdict.bound = bound_of(trace, &verdict);
    verdict.conclusion = profile->sites.count == 1 && trace->threads.count <= 1
                             ? CONCLUSION_NOTHING_PARALLEL
                             : conclusion_of(trace, &verdict, profile->firm_span);
    return verdict;
}

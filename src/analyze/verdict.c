#include "analyze/verdict.h"

#include "base/numbers.h"

enum {
    /* An interrupt takes up to 50 µs, and the heaviest path collects several. */
    NOISE_FLOOR_NS = 500000,
    AMPLE_PARALLELISM = 256,
};

static enum bound bound_of(const struct trace *trace, const struct verdict *verdict)
{
    bool may_be_higher = verdict->divisible || verdict->below_noise;
    bool may_be_lower = trace_has_note(trace, NOTE_EDGES_UNSEEN);
    if (trace_has_note(trace, NOTE_SPAN_AS_SCHEDULED) || (may_be_higher && may_be_lower))
        return BOUND_NEITHER;
    return may_be_higher ? BOUND_AT_LEAST : may_be_lower ? BOUND_AT_MOST : BOUND_EXACT;
}

static enum conclusion conclusion_of(const struct trace *trace, const struct verdict *verdict,
                                     int64_t firm_span_ns)
{
    if (trace_has_note(trace, NOTE_SPAN_AS_SCHEDULED))
        return CONCLUSION_OPEN;
    if (verdict->parallelism >= AMPLE_PARALLELISM)
        return trace_has_note(trace, NOTE_EDGES_UNSEEN) ||
                       trace_has_note(trace, NOTE_SPINNING_UNSEEN)
                   ? CONCLUSION_OPEN
                   : CONCLUSION_AMPLE;
    return firm_span_ns < NOISE_FLOOR_NS || verdict->useful_cores >= AMPLE_PARALLELISM
               ? CONCLUSION_OPEN
               : CONCLUSION_LIMITED;
}

struct verdict verdict_of(const struct trace *trace, const struct parallelism_profile *profile)
{
    struct verdict verdict = {
        .parallelism = ratio(profile->work, profile->span),
        .useful_cores = ratio(profile->work, max_i64(profile->firm_span, 1)),
        .divisible = profile->sites.items[0].divisible,
        .below_noise = profile->span < NOISE_FLOOR_NS,
        .complete = !trace_has_note(trace, NOTE_INCOMPLETE),
    };
    verdict.bound = bound_of(trace, &verdict);
    verdict.conclusion = profile->sites.count == 1 && trace->threads.count <= 1
                             ? CONCLUSION_NOTHING_PARALLEL
                             : conclusion_of(trace, &verdict, profile->firm_span);
    return verdict;
}

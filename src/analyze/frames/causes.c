#include "analyze/frames/causes.h"

#include "base/numbers.h"

enum {
    /* A cause is named if it is this much of all that the frame has in excess. */
    NAMED_ONE_IN = 8,
    MEDIAN = MOST_COMPARED,
};

struct entry {
    enum leg_kind kind;
    struct stretch code;
    /* For each comparison, and then the median frame. */
    int64_t leg_ns[MOST_COMPARED + 1];
    struct usage work[MOST_COMPARED + 1];
};

struct ledger {
    struct leg_walk *walk;
    const struct workload *workload;
    const struct frames *frames;
    uint8_t *members; /* by frame number: a bit for each comparison that it is in */
    VECTOR(struct entry) entries;
    struct map entry_by_hash;
};

static struct entry *entry_for(struct ledger *ledger, enum leg_kind kind, struct stretch code)
{
    uint64_t key = hash_bytes(kind, (const char *)&code, sizeof code);
    if (!map_get(&ledger->entry_by_hash, key)) {
        vector_push(&ledger->entries, (struct entry){.kind = kind, .code = code});
        map_put(&ledger->entry_by_hash, key, (uint32_t)ledger->entries.count);
    }
    return &ledger->entries.items[map_get(&ledger->entry_by_hash, key) - 1];
}

/* A task or region is taken whole, since a new one inside it would make all its stretches new. */
static struct stretch code_of(const struct ledger *ledger, strand_id strand)
{
    const struct workload *workload = ledger->workload;
    const struct stretch *stretch = graph_stretch(workload->graph, strand);
    site_id whole = stretch->region ? stretch->region : stretch->site;
    bool is_frames_own = workload->trace->sites.items[whole].name == ledger->frames->name ||
                         (!stretch->region && workload->traits.items[strand] & TRAIT_THREAD);
    return is_frames_own ? workload->graph->stretches.items[workload_code(workload, strand)]
                         : (struct stretch){.site = whole};
}

static struct stretch place_of(const struct ledger *ledger, const struct leg *leg)
{
    if (leg->strand == NO_ID)
        return (struct stretch){0};
    const struct stretch *stretch = graph_stretch(ledger->workload->graph, leg->strand);
    switch (leg->kind) {
    case LEG_WORK:
    case LEG_BLOCKED:
        return code_of(ledger, leg->strand);
    case LEG_LOCK:
    case LEG_PAUSE:
        return (struct stretch){.site = stretch_begin(stretch)};
    case LEG_OTHER_WORK:
    case LEG_QUEUE:
        return ledger->workload->traits.items[leg->strand] & TRAIT_THREAD
                   ? code_of(ledger, leg->strand)
                   : (struct stretch){.site = stretch->site};
    default:
        return (struct stretch){0};
    }
}

static void add_work(struct ledger *ledger, frame_number number, struct stretch code,
                     struct usage usage)
{
    struct entry *entry = entry_for(ledger, LEG_WORK, code);
    for (unsigned group = 0; group <= MEDIAN; group++) {
        if (!(ledger->members[number] >> group & 1))
            continue;
        entry->work[group].ns += usage.ns;
        entry->work[group].times += usage.times;
        /* With no edges to say what ran in a row, all of it may have. */
        entry->leg_ns[group] += frames_have_legs(ledger->workload->trace) ? 0 : usage.ns;
    }
}

static void add_strands(struct ledger *ledger)
{
    const struct graph *graph = ledger->workload->graph;
    for (strand_id strand = 0; strand < graph->strands.count; strand++) {
        frame_number number = ledger->frames->by_strand.items[strand];
        if (!ledger->members[number] || graph_is_junction(graph, strand))
            continue;
        const struct stretch *stretch = graph_stretch(graph, strand);
        struct stretch code = code_of(ledger, strand);
        bool enters = code.from || code.to || stretch->from == stretch->region;
        add_work(ledger, number, code, (struct usage){graph->strands.cost[strand], enters});
    }
}

static void add_slices(struct ledger *ledger)
{
    const struct slices *slices = &ledger->workload->trace->slices;
    for (slice_id slice = 0; slice < slices->count; slice++) {
        frame_number number = ledger->frames->by_slice.items[slice];
        if (ledger->members[number])
            add_work(ledger, number, (struct stretch){.site = slices->site[slice]},
                     (struct usage){max_i64(slices->work_ns[slice], 0),
                                    slices_first_stay(slices, slice) == slice});
    }
}

static void add_frame(struct ledger *ledger, frame_number number, size_t group)
{
    ledger->members[number] |= (uint8_t)(1U << group);
    if (!frames_have_legs(ledger->workload->trace))
        return;
    leg_walk_frame(ledger->walk, number);
    VECTOR_EACH(leg, &ledger->walk->legs)
        entry_for(ledger, leg->kind, place_of(ledger, leg))->leg_ns[group] += leg->ns;
}

static struct cause cause_of(const struct entry *entry, size_t group, size_t frame_count)
{
    struct cause cause = {entry->kind, entry->code,
                          .here.ns = entry->leg_ns[group] / (int64_t)frame_count,
                          .usual.ns = entry->leg_ns[MEDIAN]};
    cause.excess_ns = cause.here.ns - cause.usual.ns;
    if (entry->kind != LEG_WORK)
        return cause;
    struct usage work = {entry->work[group].ns / (int64_t)frame_count,
                         (entry->work[group].times + frame_count / 2) / frame_count};
    cause.is_less_parallel = work.ns - entry->work[MEDIAN].ns < cause.excess_ns / 2;
    if (!cause.is_less_parallel) {
        cause.here = work;
        cause.usual = entry->work[MEDIAN];
    }
    return cause;
}

/* Being preempted is the machine's doing, so it comes after whatever the program did. */
static int by_excess(const void *left, const void *right)
{
    const struct cause *a = left;
    const struct cause *b = right;
    int order = COMPARE(a->kind == LEG_PREEMPTED, b->kind == LEG_PREEMPTED);
    return order ? order : COMPARE(b->excess_ns, a->excess_ns);
}

static void choose_causes(const struct ledger *ledger, size_t group, struct comparison *comparison)
{
    VECTOR(struct cause) causes = {0};
    int64_t own_excess_ns = 0;
    VECTOR_EACH(entry, &ledger->entries) {
        struct cause cause = cause_of(entry, group, comparison->frame_count);
        if (cause.excess_ns > 0)
            vector_push(&causes, cause);
        own_excess_ns += cause.kind == LEG_PREEMPTED ? 0 : max_i64(cause.excess_ns, 0);
    }
    vector_sort(&causes, by_excess);
    VECTOR_EACH(cause, &causes)
        if (comparison->cause_count < MOST_CAUSES &&
            (cause == causes.items || cause->excess_ns > own_excess_ns / NAMED_ONE_IN))
            comparison->causes[comparison->cause_count++] = *cause;
    vector_free(&causes);
}

void compare_frames(struct leg_walk *walk, frame_number median, struct comparison *comparisons,
                    size_t count)
{
    struct ledger ledger = {walk, walk->workload, walk->frames,
                            .members = memory_zeroed(walk->frames->list.count + 1, 1)};
    add_frame(&ledger, median, MEDIAN);
    for (size_t group = 0; group < count; group++)
        for (size_t i = 0; i < comparisons[group].frame_count; i++)
            add_frame(&ledger, comparisons[group].frames[i], group);
    if (frames_have_legs(ledger.workload->trace))
        add_strands(&ledger);
    else
        add_slices(&ledger);
    for (size_t group = 0; group < count; group++)
        if (comparisons[group].frame_count)
            choose_causes(&ledger, group, &comparisons[group]);
    free(ledger.members);
    vector_free(&ledger.entries);
    map_free(&ledger.entry_by_hash);
}

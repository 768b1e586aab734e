#include "analyze/schedule.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "base/pool.h"

#include <math.h>

enum {
    SHORTEST_TURN_NS = 1000000,
    MOST_TURNS = 50000,
};

/* In a finishing time's value: the rest is a stint and not a strand. */
static const uint32_t IS_STINT = UINT32_C(1) << 31;

/* Some cores' stay with a strand that needs more than one core for one unbroken time. */
struct stint {
    strand_id strand; /* NO_ID if a later stint finishes it */
    uint32_t cores;
    int64_t left_ns;  /* for a thread's later turns */
    int64_t sleep_ns; /* after those, off any core */
};

struct lock_clock {
    int64_t booked_until_ns; /* by all its holders so far, end to end */
    int64_t held_until_ns;   /* in one unbroken hold */
};

#define QUEUE(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity, head;                                                              \
    }

typedef QUEUE(struct heap_entry) ready_queue;

struct simulation {
    const struct schedule_plan *plan;
    const struct workload *workload;
    const struct strands *strands;
    const struct parallelised *change;
    uint32_t cores, free_cores;
    int64_t now_ns, turn_ns;

    VECTOR(uint32_t) arrived; /* how many of each strand's predecessors have finished */
    /* Ready strands, by task. Most of one recorded thread's come in order, and of those, only the
     * first is in the heap. */
    min_heap ready;
    ready_queue *ready_in_order;
    QUEUE(struct stint) preempted;
    strand_vector junctions;
    min_heap finishing;
    POOL(struct stint) stints;
    struct lock_clock *locks;

    /* The strand whose pieces the next free cores take. */
    strand_id wide_strand;
    uint32_t pieces_left;
    int64_t piece_ns;
};

int64_t parallelised_cost(const struct workload *workload, int64_t cost, double parts)
{
    return max_i64((int64_t)ceil((double)cost / parts), min_i64(cost, workload->task_cost_ns));
}

static void make_ready(struct simulation *sim, strand_id strand)
{
    int64_t task = sim->strands->task[strand];
    ready_queue *queue = &sim->ready_in_order[sim->strands->thread[strand]];
    bool is_in_order = !queue->count || vector_last(queue).key <= task;
    if (!queue->count || !is_in_order)
        heap_push(&sim->ready, task, strand);
    if (is_in_order)
        vector_push(queue, (struct heap_entry){task, strand});
}

static strand_id take_ready(struct simulation *sim)
{
    strand_id strand = heap_pop(&sim->ready).value;
    ready_queue *queue = &sim->ready_in_order[sim->strands->thread[strand]];
    if (!queue->count || queue->items[queue->head].value != strand)
        return strand;
    if (++queue->head == queue->count)
        queue->head = queue->count = 0;
    else
        heap_push(&sim->ready, queue->items[queue->head].key, queue->items[queue->head].value);
    return strand;
}

static void start_stint(struct simulation *sim, struct stint stint, int64_t length_ns)
{
    uint32_t index = pool_take(&sim->stints);
    sim->stints.items[index] = stint;
    sim->free_cores -= stint.cores;
    heap_push(&sim->finishing, sim->now_ns + length_ns, index | IS_STINT);
}

static void start_turn(struct simulation *sim, struct stint stint)
{
    int64_t length_ns = min_i64(stint.left_ns, sim->turn_ns);
    stint.left_ns -= length_ns;
    start_stint(sim, stint, length_ns);
}

static void start_pieces(struct simulation *sim)
{
    uint32_t cores = sim->pieces_left < sim->free_cores ? sim->pieces_left : sim->free_cores;
    sim->pieces_left -= cores;
    start_stint(sim, (struct stint){sim->pieces_left ? NO_ID : sim->wide_strand, .cores = cores},
                sim->piece_ns);
}

/* A single hold is taken to come first in its strand. Several are spread over it, so each waits
 * for one hold of each other core at most, and not for all that those have booked. */
static int64_t length_with_lock(struct simulation *sim, struct lock_clock *lock,
                                const struct lock_use *use, int64_t length_ns)
{
    double fair_ns = (double)use->held_ns * (sim->cores - 1);
    int64_t wait_ns = max_i64(lock->booked_until_ns - sim->now_ns, 0);
    wait_ns = max_i64((int64_t)fmin((double)wait_ns, fair_ns), lock->held_until_ns - sim->now_ns);
    lock->booked_until_ns = max_i64(lock->booked_until_ns, sim->now_ns) + use->held_ns;
    if (use->count > 1)
        return max_i64(length_ns, wait_ns + use->held_ns);
    lock->held_until_ns = sim->now_ns + wait_ns + use->held_ns;
    return wait_ns + max_i64(length_ns, use->held_ns);
}

static int64_t length_with_locks(struct simulation *sim, strand_id strand, int64_t length_ns)
{
    if (!(sim->workload->traits.items[strand] & TRAIT_LOCKS) || sim->cores == 1)
        return length_ns;
    const struct graph *graph = sim->workload->graph;
    const struct lock_totals *totals = &sim->workload->locks;
    int64_t longest_ns = length_ns;
    for (size_t use = sim->plan->first_lock_use.items[strand];
         use < graph->locks.count && graph->locks.items[use].strand == strand; use++) {
        uint32_t lock = totals->lock_by_use.items[use];
        if (totals->locks.items[lock].is_shared)
            longest_ns =
                max_i64(longest_ns, length_with_lock(sim, &sim->locks[lock],
                                                     &graph->locks.items[use].use, length_ns));
    }
    return longest_ns;
}

static void start_wide(struct simulation *sim, strand_id strand, uint32_t pieces, int64_t piece_ns)
{
    sim->wide_strand = strand;
    sim->pieces_left = pieces;
    sim->piece_ns = length_with_locks(sim, strand, piece_ns);
}

/* The strands of a division take all the cores in turn. Each recorded thread paid for its own
 * scheduling, and so would each core. */
static void start_split(struct simulation *sim, strand_id strand)
{
    const struct workload *workload = sim->workload;
    const struct division *division = &workload->divisions.items[sim->strands->division[strand]];
    double shared_ns =
        (double)sim->strands->cost[strand] * division_imbalance(division, sim->cores) +
        (double)workload_blocked_ns(workload, strand);
    start_wide(sim, strand, sim->cores,
               (int64_t)ceil(shared_ns / sim->cores) +
                   workload->scheduling_ns.items[strand] / division->threads);
}

static bool is_chosen(const struct simulation *sim, strand_id strand)
{
    return sim->change && sim->change->chosen[strand];
}

static bool is_plain(const struct simulation *sim, strand_id strand)
{
    return !sim->workload->traits.items[strand] && !is_chosen(sim, strand);
}

static int64_t busy_ns(const struct simulation *sim, strand_id strand)
{
    return sim->strands->cost[strand] + sim->workload->scheduling_ns.items[strand];
}

static void start(struct simulation *sim, strand_id strand)
{
    const struct workload *workload = sim->workload;
    uint8_t traits = workload->traits.items[strand];
    int64_t blocked_ns = workload_blocked_ns(workload, strand);
    if (traits & TRAIT_SPLITS) {
        start_split(sim, strand);
    } else if (is_chosen(sim, strand)) {
        double parts = fmin(sim->change->factor, sim->cores);
        start_wide(sim, strand, (uint32_t)ceil(parts),
                   parallelised_cost(workload, sim->strands->cost[strand], parts) +
                       workload->scheduling_ns.items[strand] + blocked_ns);
    } else if (traits & TRAIT_THREAD) {
        /* A thread gives up its core when it sleeps, and takes turns with others. */
        int64_t length_ns = length_with_locks(sim, strand, busy_ns(sim, strand) + blocked_ns);
        start_turn(sim, (struct stint){strand, 1, length_ns - blocked_ns, blocked_ns});
    } else {
        sim->free_cores--;
        heap_push(&sim->finishing,
                  sim->now_ns + length_with_locks(sim, strand, busy_ns(sim, strand) + blocked_ns),
                  strand);
    }
}

static void fill_cores(struct simulation *sim)
{
    while (sim->free_cores) {
        if (sim->pieces_left)
            start_pieces(sim);
        else if (sim->ready.count)
            start(sim, take_ready(sim));
        else if (sim->preempted.head < sim->preempted.count)
            start_turn(sim, sim->preempted.items[sim->preempted.head++]);
        else
            break;
    }
}

/* Returns the strand with which `task` goes on at once, or NO_ID. The others are queued. */
static strand_id release_successors(struct simulation *sim, strand_id strand, task_id task)
{
    const struct schedule_plan *plan = sim->plan;
    strand_id continuation = NO_ID;
    for (;; strand = vector_pop(&sim->junctions), task = NO_ID) {
        for (uint32_t edge = plan->first_successor.items[strand];
             edge < plan->first_successor.items[strand + 1]; edge++) {
            strand_id later = plan->successors.items[edge];
            size_t needed = graph_predecessors(sim->workload->graph, later).count;
            if (needed > 1 && ++sim->arrived.items[later] < needed)
                continue;
            if (sim->strands->task[later] == NO_ID)
                vector_push(&sim->junctions, later);
            else if (sim->strands->task[later] == task && continuation == NO_ID &&
                     is_plain(sim, later))
                continuation = later;
            else
                make_ready(sim, later);
        }
        if (!sim->junctions.count)
            return continuation;
    }
}

static void finish_stint(struct simulation *sim, uint32_t index)
{
    struct stint stint = sim->stints.items[index];
    pool_return(&sim->stints, index);
    sim->free_cores += stint.cores;
    if (stint.left_ns) {
        /* A runtime's tasks wait for a core; only another thread takes one away. */
        if (sim->ready.count &&
            !(sim->workload->traits.items[sim->ready.items->value] & TRAIT_THREAD))
            start_turn(sim, stint);
        else
            vector_push(&sim->preempted, stint);
    } else if (stint.sleep_ns) {
        start_stint(sim, (struct stint){.strand = stint.strand}, stint.sleep_ns);
    } else if (stint.strand != NO_ID) {
        release_successors(sim, stint.strand, NO_ID);
    }
}

static void finish_next(struct simulation *sim)
{
    struct heap_entry done = heap_pop(&sim->finishing);
    sim->now_ns = done.key;
    if (done.value & IS_STINT) {
        finish_stint(sim, done.value & ~IS_STINT);
        return;
    }
    strand_id next = release_successors(sim, done.value, sim->strands->task[done.value]);
    if (next == NO_ID)
        sim->free_cores++;
    else
        heap_push(&sim->finishing, sim->now_ns + busy_ns(sim, next), next);
}

int64_t schedule_length(const struct schedule_plan *plan, uint32_t cores,
                        const struct parallelised *change)
{
    const struct workload *workload = plan->workload;
    struct simulation sim = {
        .plan = plan,
        .workload = workload,
        .strands = &workload->graph->strands,
        .change = change,
        .cores = cores,
        .free_cores = cores,
        .turn_ns = max_i64(workload->burden / MOST_TURNS, SHORTEST_TURN_NS),
        .ready_in_order = memory_zeroed(workload->trace->threads.count, sizeof(ready_queue)),
        .locks = memory_zeroed(workload->locks.locks.count, sizeof(struct lock_clock)),
    };
    vector_reserve(&sim.arrived, sim.strands->count);
    for (strand_id strand = 0; strand < sim.strands->count; strand++)
        if (workload->releasers.items[strand] == NO_ID)
            make_ready(&sim, strand);

    for (fill_cores(&sim); sim.finishing.count; fill_cores(&sim))
        do
            finish_next(&sim);
        while (sim.finishing.count && sim.finishing.items[0].key == sim.now_ns);

    vector_free(&sim.arrived);
    vector_free(&sim.ready);
    for (thread_id thread = 0; thread < workload->trace->threads.count; thread++)
        vector_free(&sim.ready_in_order[thread]);
    free(sim.ready_in_order);
    vector_free(&sim.preempted);
    vector_free(&sim.junctions);
    vector_free(&sim.finishing);
    pool_free(&sim.stints);
    free(sim.locks);
    return max_i64(sim.now_ns, hottest_hold_ns(&workload->locks));
}

struct schedule_plan schedule_plan_of(const struct workload *workload)
{
    const struct graph *graph = workload->graph;
    size_t count = graph->strands.count;
    struct schedule_plan plan = {.workload = workload};
    vector_cover(&plan.first_successor, count + 1);
    vector_cover(&plan.successors, graph->predecessors.count);
    vector_cover(&plan.first_lock_use, count);

    /* Counted two places on, so that filling in moves each start into its own place. */
    uint32_t *first = plan.first_successor.items;
    VECTOR_EACH(earlier, &graph->predecessors)
        first[*earlier + 2]++;
    for (size_t i = 2; i <= count; i++)
        first[i] += first[i - 1];
    for (strand_id strand = 0; strand < count; strand++) {
        struct strand_list predecessors = graph_predecessors(graph, strand);
        VECTOR_EACH(earlier, &predecessors)
            plan.successors.items[first[*earlier + 1]++] = strand;
    }

    for (size_t use = graph->locks.count; use--;)
        plan.first_lock_use.items[graph->locks.items[use].strand] = (uint32_t)use;
    return plan;
}

void schedule_plan_free(struct schedule_plan *plan)
{
    vector_free(&plan->first_successor);
    vector_free(&plan->successors);
    vector_free(&plan->first_lock_use);
}

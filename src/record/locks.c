#include "record/locks.h"

#include "base/numbers.h"
#include "record/checkpoint.h"
#include "record/process_file.h"
#include "record/site.h"

static void write_total(struct spr_thread *thread, unsigned index)
{
    const struct lock_total *total = &thread->totals[index];
    uint32_t site = spr_find_or_define_site(thread, total->caller, total->kind);
    spr_append_untimed(
        thread, (struct event){.code = EVENT_LOCK_USE,
                               .operand = {total->lock, site, total->count, total->held_ticks}});
    thread->used_totals &= ~(1u << index);
}

/* Finds the caller's total, or starts one; when all are in use, one is written out early. */
static struct lock_total *total_for(struct spr_thread *thread, const struct held_lock *held)
{
    unsigned index = (unsigned)(((uintptr_t)held->caller * HASH_GOLDEN) >> 32) % LOCK_TOTALS;
    for (unsigned probes = 1; thread->used_totals & (1u << index); probes++) {
        if (thread->totals[index].caller == held->caller)
            return &thread->totals[index];
        if (probes == LOCK_TOTALS)
            write_total(thread, index);
        else
            index = (index + 1) % LOCK_TOTALS;
    }
    thread->used_totals |= 1u << index;
    thread->totals[index] = (struct lock_total){held->caller, held->kind, held->lock, 0, 0};
    return &thread->totals[index];
}

static inline void charge(struct spr_thread *thread, struct held_lock *held, uint64_t now_ticks,
                          unsigned releases)
{
    struct lock_total *total = total_for(thread, held);
    if (total->lock != held->lock || held->lock & LOCK_SHARED)
        total->lock = 0;
    total->count += releases;
    total->held_ticks += (uint64_t)max_i64((int64_t)(now_ticks - held->since_ticks), 0);
    held->since_ticks = now_ticks;
}

__attribute__((noinline)) static uint64_t look_into_gap(struct spr_thread *thread, uint64_t now)
{
    if (now - thread->last_ticks <= thread->gap_ticks || !thread->chunk || process_file_stopped())
        return now;
    struct open_checkpoint open = checkpoint_open(thread, now);
    checkpoint_close(thread, &open);
    return thread->last_ticks;
}

/* Reads the clock. A long silence gets a checkpoint, so that preemption is not hold time. */
static inline uint64_t lock_time(struct spr_thread *thread)
{
    uint64_t now = clock_read_ticks(thread->use_processor_clock);
    if (SPR_UNLIKELY(now - thread->last_lock_ticks > thread->gap_ticks))
        now = look_into_gap(thread, now);
    thread->last_lock_ticks = now;
    return now;
}

/* The position after the lock's latest acquisition, or 0. */
static inline uint32_t find_held(const struct spr_thread *thread, uint64_t lock)
{
    uint32_t after = thread->held_count;
    while (after && (thread->held[after - 1].lock ^ lock) & ~LOCK_SHARED)
        after--;
    return after;
}

void spr_lock_acquired(struct spr_thread *thread, uint64_t lock, const void *caller,
                       const struct spr_site_kind *kind)
{
    /* A thread may do nothing but take locks for a long time, and has to notice a switch. */
    if (SPR_UNLIKELY(thread->phase != PHASE_RECORDING)) {
        spr_emit(thread, EVENT_TICK);
        if (thread->phase == PHASE_STOPPED)
            return;
    }
    if (thread->held_count == HELD_LOCKS || !thread->chunk || !spr_enter(thread))
        return;
    /* Taking a recursive lock again keeps nobody else out for longer. */
    if (find_held(thread, lock))
        lock |= LOCK_SHARED;
    uint64_t now = lock_time(thread);
    thread->held[thread->held_count++] = (struct held_lock){lock, now, caller, kind};
    thread->deadline_ticks = 0;
    spr_leave(thread);
}

void spr_lock_released(struct spr_thread *thread, uint64_t lock)
{
    uint32_t after = find_held(thread, lock);
    if (!after || !spr_enter(thread))
        return;
    charge(thread, &thread->held[after - 1], lock_time(thread), 1);
    for (; after < thread->held_count; after++)
        thread->held[after - 1] = thread->held[after];
    /* Reading the time may have found the cap reached, which forgets every lock. */
    thread->held_count -= thread->held_count > 0;
    spr_leave(thread);
}

bool locks_have_sites(const struct spr_thread *thread)
{
    for (uint32_t i = 0; i < thread->held_count; i++)
        if (!site_find(thread->held[i].caller, thread->held[i].kind))
            return false;
    for (uint32_t used = thread->used_totals; used; used &= used - 1) {
        const struct lock_total *total = &thread->totals[__builtin_ctz(used)];
        if (!site_find(total->caller, total->kind))
            return false;
    }
    return true;
}

void locks_write_totals(struct spr_thread *thread, uint64_t now_ticks)
{
    for (uint32_t i = 0; i < thread->held_count; i++)
        charge(thread, &thread->held[i], now_ticks, 0);
    while (thread->used_totals)
        write_total(thread, (unsigned)__builtin_ctz(thread->used_totals));
}

void locks_discount(struct spr_thread *thread, uint64_t now_ticks, uint64_t ticks)
{
    for (uint32_t i = 0; i < thread->held_count; i++) {
        struct held_lock *held = &thread->held[i];
        held->since_ticks =
            (uint64_t)min_i64((int64_t)(held->since_ticks + ticks), (int64_t)now_ticks);
    }
}

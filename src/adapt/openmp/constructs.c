#include "adapt/openmp/constructs.h"

#include "record/process.h"

#include <stdlib.h>

const struct spr_site_kind parallel_site = {"parallel", ADDRESS_FUNCTION};
const struct spr_site_kind task_site = {"task", ADDRESS_FUNCTION};
const struct spr_site_kind taskloop_site = {"taskloop", ADDRESS_FUNCTION};
const struct spr_site_kind sections_site = {"sections", ADDRESS_FUNCTION};
const struct spr_site_kind loop_site = {"loop", ADDRESS_RETURN};
const struct spr_site_kind single_site = {"single", ADDRESS_RETURN};
const struct spr_site_kind taskwait_site = {"taskwait", ADDRESS_RETURN};
const struct spr_site_kind taskgroup_site = {"taskgroup", ADDRESS_RETURN};
const struct spr_site_kind barrier_site = {"barrier", ADDRESS_RETURN};
const struct spr_site_kind ordered_site = {"ordered", ADDRESS_RETURN};
const struct spr_site_kind critical_site = {"critical", ADDRESS_RETURN};
const struct spr_site_kind lock_site = {"lock", ADDRESS_RETURN};

enum {
    NESTING_LEVELS = 8
};

/* Teams nested deeper than that use the last entry, and set aside what it held. */
struct outer_member {
    struct team_member member;
    unsigned nesting;
    struct outer_member *next;
};

static SPR_THREAD_LOCAL struct team_member members[NESTING_LEVELS];
static SPR_THREAD_LOCAL struct outer_member *set_aside;
static SPR_THREAD_LOCAL unsigned nesting;

struct team_member *current_member(void)
{
    return &members[nesting < NESTING_LEVELS ? nesting : NESTING_LEVELS - 1];
}

static void set_member_aside(void)
{
    struct outer_member *outer = malloc(sizeof *outer);
    if (!outer) {
        spr_count_dropped();
        return;
    }
    *outer = (struct outer_member){*current_member(), nesting, set_aside};
    set_aside = outer;
}

uint64_t team_create(struct spr_thread *thread, uint32_t site)
{
    spr_emit(thread, EVENT_GROUP_BEGIN);
    return spr_create(thread, site, CREATE_FAMILY | CREATE_TEAM | CREATE_DIVISIBLE);
}

void member_begin(struct spr_thread *thread, struct team_member member)
{
    if (nesting >= NESTING_LEVELS - 1)
        set_member_aside();
    nesting++;
    *current_member() = member;
    if (thread)
        spr_start_task(thread, EVENT_BEGIN_MEMBER, member.team, 1, member.size);
}

void member_leave(void)
{
    nesting -= nesting > 0;
    struct outer_member *outer = set_aside;
    if (outer && outer->nesting == nesting) {
        *current_member() = outer->member;
        set_aside = outer->next;
        free(outer);
    }
}

void loop_begin(struct spr_thread *thread, uint32_t site, bool divisible)
{
    struct team_member *member = current_member();
    member->loop_count++;
    if (member->shows_pieces)
        spr_emit(thread, EVENT_LOOP_BEGIN, site, divisible);
}

bool schedule_is_divisible(unsigned kind)
{
    enum {
        DYNAMIC = 2,
        KIND_BITS = 0xff
    };
    return (kind & KIND_BITS) != DYNAMIC;
}

void set_divisible(struct spr_thread *thread, uint32_t site, bool divisible)
{
    if (!current_member()->team)
        return;
    spr_emit(thread, EVENT_CUT, site);
    spr_emit(thread, EVENT_DIVISIBLE, divisible);
}

static uint64_t ordered_key(const int64_t *iteration)
{
    const struct team_member *member = current_member();
    uint64_t loop = hash_combine(member->team, member->loop_count);
    return iteration ? hash_bytes(loop, iteration, member->doacross_depth * sizeof *iteration)
                     : loop;
}

void ordered_entered(struct spr_thread *thread, const int64_t *iteration)
{
    spr_continue(thread, EVENT_CONTINUE);
    spr_await(thread, ordered_key(iteration), AWAIT_OBSERVE);
}

void ordered_leaving(struct spr_thread *thread, const int64_t *iteration)
{
    spr_signal(thread, ordered_key(iteration), SIGNAL_REPLACE);
    spr_continue(thread, EVENT_CONTINUE);
}

void note_cancellation(void)
{
    spr_note(RECORDED_DISCARDS_TASKS, "cancel");
}

void note_lone_region(int available)
{
    if (available > 1)
        spr_note(RECORDED_CAVEAT, "The program itself held some parallel regions to one thread, "
                                  "with an if or num_threads clause.");
}

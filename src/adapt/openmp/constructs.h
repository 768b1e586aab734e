/* OpenMP's constructs as neutral events, for both front ends: gomp/ for gcc's runtime, and libomp/
 * for LLVM's and Intel's. */
#pragma once

#include "record/tasks.h"

extern const struct spr_site_kind parallel_site, task_site, taskloop_site, sections_site, loop_site,
    single_site, taskwait_site, taskgroup_site, barrier_site, ordered_site, critical_site,
    lock_site;

/* The calling thread's part in its innermost team. */
struct team_member {
    uint64_t team;
    uint64_t loop_count;
    const void *outlined;          /* the region's code */
    uint64_t skipped_single_ticks; /* when it passed a `single` by, if that was the last thing */
    uint32_t size, doacross_depth;
    bool shows_pieces; /* false where a loop's pieces could never run at the same time */
};

/* Outside any team, a stand-in whose `team` is 0. */
struct team_member *current_member(void);

/* Returns the team's id, and leaves the encountering task paused until GROUP_END. */
uint64_t team_create(struct spr_thread *thread, uint32_t site);
/* The member's task ends with END, which may come well before member_leave(). */
void member_begin(struct spr_thread *thread, struct team_member member);
void member_leave(void);

/* The member must be paused. */
void loop_begin(struct spr_thread *thread, uint32_t site, bool divisible);
/* Whether schedule kind `omp_sched_t` makes pieces that depend on the size of the team. */
bool schedule_is_divisible(unsigned kind);

/* Code that one member runs alone cannot be split by adding more. */
void set_divisible(struct spr_thread *thread, uint32_t site, bool divisible);

/* `iteration` has doacross_depth numbers, or is NULL for a plain `ordered` block. Each of these
 * ends a pause. */
void ordered_entered(struct spr_thread *thread, const int64_t *iteration);
void ordered_leaving(struct spr_thread *thread, const int64_t *iteration);

void note_cancellation(void);
/* For a region that asked for one thread, when it could have had `available`. */
void note_lone_region(int available);

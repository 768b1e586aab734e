/* The edges between processes. A process image begins after whatever started it, be that its parent
 * or its own earlier image, and whoever reaps it goes on after its end. Each side knows the pid.
 *
 * All calls keep errno, and are safe in a signal handler and after vfork. */
#pragma once

#include "adapt/libc/paused_call.h"

#include <sys/types.h>

extern const struct spr_site_kind spawn_site, child_wait_site;

/* In the parent, while it is paused. A pid that is not positive is ignored. */
void lineage_spawned(pid_t child);
/* `by_chance` if the parent took whichever child ended first. */
void lineage_reaped(pid_t child, bool exited, bool by_chance);
bool lineage_has_children(void);

/* In a fork's child. */
void lineage_forked(void);
void lineage_exiting(void);
void lineage_before_exec(void);
void lineage_after_failed_exec(void);

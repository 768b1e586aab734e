/* The parallelism profile of a graph in which some code is imagined to be parallel. */
#pragma once

#include "analyze/parallelism.h"

/* `changed` was folded with smaller costs. Parallelising shortens paths and leaves the work as it
 * is, so this gives it the work of `real`, which is of the same graph. */
void profile_restore_work(struct parallelism_profile *changed,
                          const struct parallelism_profile *real);

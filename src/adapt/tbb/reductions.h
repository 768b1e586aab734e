/* parallel_reduce joins two results in whichever task gets to their node of the tree second. This
 * follows the tree, so that the join comes after the other task too. */
#pragma once

#include "adapt/tbb/frames.h"

/* `left` has just allocated a node and `right`, in either order, and has created `right`. */
void tbb_reduction_split(const struct provider *provider, struct tbb_frame *left,
                         struct tbb_frame *right);

/* The task is about to end, having got to its node first. */
void tbb_reduction_leave(const struct tbb_frame *frame);

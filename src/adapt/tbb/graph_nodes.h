/* The tasks of all nodes with one signature have one class. What tells them apart is the class of
 * the node's body, whose method is their site. */
#pragma once

#include "adapt/tbb/runtime.h"

/* Which member of the task is its node, and which word of that points to the body. */
struct body_location {
    uint16_t node_word, body_word; /* 0 if the body was not found */
};

/* Slow. The result holds for every task of that class. */
struct body_location tbb_locate_body(const struct tbb_task *task);

uint32_t tbb_body_site(struct spr_thread *thread, const struct tbb_task *task,
                       struct body_location location);

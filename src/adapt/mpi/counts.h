/* Counts by key. Two ranks that count the same things in the same order agree on their numbers. */
#pragma once

#include <stdint.h>

/* Starts at 0, and lasts until the next call. Never NULL. */
uint64_t *count_of(uint64_t key);

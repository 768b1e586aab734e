/* Finds each imported slice's parent, depth and self time, and each thread's busy time.
 *
 * Every moment goes to the slice that began last, so self times add up to the union of a thread's
 * slices even where they overlap without nesting. */
#pragma once

#include "load/import/import.h"

/* The slices are in order. Takes the import's `begin_ns` off their times. */
void nest_slices(struct import *import);

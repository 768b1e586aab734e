/* Puts each thread's slices in the order in which they began, outer before inner. */
#pragma once

#include "load/import/import.h"

/* Overwrites `work_ns` and `parent`. Returns what import_arrange() does. */
slice_id *order_slices(struct import *import);

#include "adapt/mpi/counts.h"

struct table counts = {.entry_bytes = sizeof(struct count)};
/* Far from any true count, so that what is numbered with it matches nothing. */
uint64_t unknown_count = UINT64_C(1) << 62;

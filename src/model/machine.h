/* How much of the machine a run could use. */
#pragma once

#include "model/trace.h"

/* The lesser of what the affinity mask and the cgroup quota allowed, or 0 if neither is known. */
double trace_usable_cores(const struct trace *trace);

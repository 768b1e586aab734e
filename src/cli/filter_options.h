/* The options that choose a part of a trace. */
#pragma once

#include "cli/verb.h"
#include "model/filter.h"

extern const struct option_spec filter_options[];

/* Returns false after a usage message. */
bool filter_for(const struct invocation *invocation, struct filter *filter);

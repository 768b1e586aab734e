/* tgp's five scripts, as the subverbs of `granularity`. */
#pragma once

#include "cli/verb.h"

extern const struct verb *const tgp_scripts[];
